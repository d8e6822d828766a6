/**
 * V8 builds a top-level `const` into the code that reads it, but only one that is neither exported nor imported. It
 * takes all else for a variable, declared functions too, and loads and checks it at every use. So each chunk is
 * rewritten to use plain constants throughout:
 *
 *   import { a as bytes } from './x.js';       import { a as bytes$in } from './x.js'; const bytes = bytes$in;
 *   function scan() {…}                        const scan = function scan() {…};
 *   export { scan as b };                      const b$out = scan; export { b$out as b };
 */
import type { Plugin, PluginContext } from 'rolldown';

type Statement = ReturnType<PluginContext['parse']>['body'][number];

/** What takes a statement's place: some code at the top of the chunk, since it was hoisted, and some where it stood. */
interface Rewritten {
  hoisted?: string;
  inPlace?: string;
}

function rewrite(node: Statement, code: string): Rewritten {
  const textOf = ({ start, end }: { start: number; end: number }): string => code.slice(start, end);
  if (node.type === 'FunctionDeclaration') return { hoisted: `const ${node.id?.name} = ${textOf(node)};` };
  if (node.type === 'ImportDeclaration' && node.source.value.startsWith('.')) {
    const named = node.specifiers.filter((specifier) => specifier.type === 'ImportSpecifier');
    const names = named.map(({ imported, local }) => `${textOf(imported)} as ${local.name}$in`);
    const copies = named.map(({ local }) => `const ${local.name} = ${local.name}$in;`);
    return { hoisted: `import { ${names.join(', ')} } from ${textOf(node.source)}; ${copies.join(' ')}` };
  }
  if (node.type === 'ExportNamedDeclaration' && !node.source && !node.declaration) {
    const names = node.specifiers.map(({ exported }) => `${textOf(exported)}$out as ${textOf(exported)}`);
    const copies = node.specifiers.map(({ exported, local }) => `const ${textOf(exported)}$out = ${textOf(local)};`);
    return { inPlace: `${copies.join(' ')} export { ${names.join(', ')} };` };
  }
  return { inPlace: textOf(node) };
}

/** The source exports no `let`, whose copy would go stale; the linter sees to that. */
export const constantBindings: Plugin = {
  name: 'constant-bindings',
  renderChunk(code) {
    const { body, hashbang } = this.parse(code);
    const statements = body.map((node) => rewrite(node, code));
    const lines = [
      hashbang && code.slice(hashbang.start, hashbang.end),
      ...statements.map(({ hoisted }) => hoisted),
      ...statements.map(({ inPlace }) => inPlace),
    ];
    return `${lines.filter(Boolean).join('\n')}\n`;
  },
};

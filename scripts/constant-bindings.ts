/**
 * V8 builds a top-level `const` into the code that reads it, but only one that is neither exported nor imported. It
 * takes all else for a variable, declared functions too, and loads and checks it at every use. So each chunk is
 * rewritten to use plain constants throughout:
 *
 *   import { a as bytes } from './x.js';       import { a as bytes$in } from './x.js'; const bytes = bytes$in;
 *   function scan() {…}                        const scan = function scan() {…};
 *   export { scan as b };                      const b$out = scan; export { b$out as b };
 *
 * Without this, `classify` and `tag` take about 15% more CPU time, and `tokenize` 20% (measured on Node 20, with tweets).
 */
import type { Plugin, PluginContext } from 'rolldown';

type Statement = ReturnType<PluginContext['parse']>['body'][number];

/** What takes a statement's place: some code at the top of the chunk, since it was hoisted, and some where it stood. */
interface Rewritten {
  hoisted?: string;
  inPlace?: string;
}

const CHUNK = /^\..*\.js$/;

function namesDeclaredByLet(body: Statement[]): string[] {
  return body
    .flatMap((node) => (node.type === 'VariableDeclaration' && node.kind === 'let' ? node.declarations : []))
    .flatMap(({ id }) => (id.type === 'Identifier' ? id.name : []));
}

function rewrite(node: Statement, code: string, variables: string[]): Rewritten {
  const textOf = ({ start, end }: { start: number; end: number }): string => code.slice(start, end);
  // 'use strict' counts only at the very top.
  if (node.type === 'ExpressionStatement' && node.directive) return { hoisted: textOf(node) };
  if (node.type === 'FunctionDeclaration') return { hoisted: `const ${node.id?.name} = ${textOf(node)};` };
  if (node.type === 'ImportDeclaration' && CHUNK.test(node.source.value)) {
    const named = node.specifiers.filter((specifier) => specifier.type === 'ImportSpecifier');
    if (named.length < node.specifiers.length) throw new Error(`only named imports can be rewritten: ${textOf(node)}`);
    const names = named.map(({ imported, local }) => `${textOf(imported)} as ${local.name}$in`);
    const copies = named.map(({ local }) => `const ${local.name} = ${local.name}$in;`);
    return { hoisted: `import { ${names.join(', ')} } from ${textOf(node.source)}; ${copies.join(' ')}` };
  }
  if (node.type === 'ExportNamedDeclaration' && !node.source && !node.declaration) {
    const variable = node.specifiers.find(({ local }) => variables.includes(textOf(local)));
    if (variable) throw new Error(`${textOf(variable.local)} is an exported let, whose copy would go stale`);
    const names = node.specifiers.map(({ exported }) => `${textOf(exported)}$out as ${textOf(exported)}`);
    const copies = node.specifiers.map(({ exported, local }) => `const ${textOf(exported)}$out = ${textOf(local)};`);
    return { inPlace: `${copies.join(' ')} export { ${names.join(', ')} };` };
  }
  return { inPlace: textOf(node) };
}

/** Fails the build on a chunk whose meaning the rewriting would change. */
export const constantBindings: Plugin = {
  name: 'constant-bindings',
  renderChunk(code) {
    const { body, hashbang } = this.parse(code);
    const variables = namesDeclaredByLet(body);
    const statements = body.map((node) => rewrite(node, code, variables));
    const lines = [
      hashbang && code.slice(hashbang.start, hashbang.end),
      ...statements.map(({ hoisted }) => hoisted),
      ...statements.map(({ inPlace }) => inPlace),
    ];
    return `${lines.filter(Boolean).join('\n')}\n`;
  },
};

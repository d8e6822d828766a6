import { basename } from 'node:path';
import type { Plugin } from 'rolldown';

const INLINED = /"base64":"([^"]*)"/;

/**
 * For hosts that compile no bytes: moves each kernel from its module in `generated/wasm/` to a file, and imports that.
 * Next wants the suffix `?module`, and Wrangler accepts it.
 */
export const kernelFiles: Plugin = {
  name: 'kernel-files',
  resolveId: (id) => (id.endsWith('.wasm?module') ? { id, external: true } : null),
  transform: {
    filter: { id: /generated[\\/]wasm[\\/]/ },
    handler(code, id) {
      const [, base64] = INLINED.exec(code) ?? this.error('no kernel is inlined here');
      const fileName = `${basename(id, '.js')}.wasm`;
      this.emitFile({ type: 'asset', fileName, source: Buffer.from(base64, 'base64') });
      return `import compiled from './${fileName}?module';\n${code.replace(INLINED, 'compiled')}`;
    },
  },
};

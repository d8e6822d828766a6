import { cpSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { scratchFolder, startCommand } from '../support.js';

const installed = scratchFolder();
for (const path of ['dist/node', 'package.json']) cpSync(path, join(installed, path), { recursive: true });
for (const name of Object.keys(manifest.dependencies)) {
  mkdirSync(join(installed, 'node_modules', name, '..'), { recursive: true });
  symlinkSync(realpathSync(join('node_modules', name)), join(installed, 'node_modules', name));
}

test('without its client, kafka says how to install it', async () => {
  const command = startCommand(['kafka', '--from', 'a', '--to', 'b'], {}, join(installed, 'dist/node/cli.js'));
  expect(await command.status).toBe(2);
  expect(command.stderr).toContain('npm install @platformatic/kafka@1');
});

import { cpSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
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

async function expectAdvice(fault: string) {
  const command = startCommand(['kafka', '--from', 'a', '--to', 'b'], {}, join(installed, 'dist/node/cli.js'));
  expect(await command.status).toBe(2);
  expect(command.stderr).toContain(`${fault}; run "npm install @platformatic/kafka@2`);
}

test('without its client, or with an old one, kafka says what to install', async () => {
  await expectAdvice('not installed');
  const client = join(installed, 'node_modules/@platformatic/kafka');
  mkdirSync(client, { recursive: true });
  writeFileSync(join(client, 'index.js'), "exports.clientSoftwareVersion = '2.3.0';");
  await expectAdvice('too old');
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, vi } from 'vitest';

export const CLI = join(import.meta.dirname, '../../dist/node/cli.js');
export const MODEL = 'default';

const OPENINGS = [
  'I love',
  'I hate',
  'We saw',
  'not so sure about',
  'so happy with',
  'ugh, sick of',
  'café 😍',
  'Das Bad war sehr sauber, und die Lage war wirklich toll, aber',
  '"Great" &amp;',
];
const ENDINGS = ['the new phone :)', 'this train', "Monday's game!!!", 'the 東京 office 😡', 'a line\nend\nbreak'];

/** Varied texts, no two alike. */
export function texts(count: number) {
  return Array.from(
    { length: count },
    (_, n) => `${OPENINGS[n % OPENINGS.length]} ${ENDINGS[n % ENDINGS.length]} ${n}`,
  );
}

export function jsonLines(text: string) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A folder that lasts as long as the file's tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'sentiwasm-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function until<T>(check: () => T | Promise<T>, timeout = 90_000) {
  return vi.waitFor(check, { timeout, interval: 25 });
}

/** Starts the built command. It is stopped when the test ends. */
export function startCommand(args: string[], env: Record<string, string> = {}, cli = CLI) {
  const child = spawn(process.execPath, [cli, ...args], { env: { ...process.env, ...env } });
  const command = { child, stdout: '', stderr: '', status: once(child, 'close').then(([status]) => status) };
  child.stdout.setEncoding('utf8').on('data', (text) => (command.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (command.stderr += text));
  onTestFinished(async () => {
    child.kill('SIGTERM');
    await command.status;
  });
  return command;
}

/** Starts the built server on loopback, with one worker. */
export async function startServeCommand(...flags: string[]) {
  const command = startCommand(['serve', '--port', '0', '--workers', '1', ...flags]);
  await until(() => expect(command.stderr).toMatch(/listening on http:\/\/127\.0\.0\.1:\d+\n/));
  return { command, url: command.stderr.trim().split(' ')[2] };
}

export async function metric(url: string, name: string) {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`${name} `))?.split(' ')[1] ?? 0);
}

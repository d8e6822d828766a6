import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { startCommand, until } from '../support.js';

/** Starts a component as Storm would, and shakes hands with it. */
export async function startComponent(args: string[], context = {}, conf = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'sentiwasm-pids-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const command = startCommand(args);
  const write = (...messages: unknown[]) => {
    const jsons = messages.map((message) => (typeof message === 'string' ? message : JSON.stringify(message)));
    command.child.stdin.write(jsons.map((json) => `${json}\nend\n`).join(''));
  };
  /** The frames that have come, once the last of them matches. */
  const readUntil = async (last: RegExp) => {
    await until(() => expect(command.stdout, command.stderr).toMatch(last));
    const frames = command.stdout.split('\nend\n').slice(0, -1);
    command.stdout = '';
    return frames;
  };
  write({ conf, context, pidDir: folder });
  expect(await readUntil(/\nend\n$/)).toEqual([`{"pid":${command.child.pid}}`]);
  expect(existsSync(join(folder, String(command.child.pid)))).toBe(true);

  const exchangeRaw = async (...messages: unknown[]) => {
    write(...messages);
    return (await readUntil(/"sync"\}\nend\n$/)).slice(0, -1);
  };
  const exchange = async (...messages: unknown[]) => (await exchangeRaw(...messages)).map((json) => JSON.parse(json));
  return { command, write, exchange, exchangeRaw };
}

export const HEARTBEAT = { id: '-1', comp: null, stream: '__heartbeat', task: -1, tuple: [] };

export function tuple(id: string, ...values: unknown[]) {
  return { id, comp: 'source', stream: 'default', task: 1, tuple: values };
}

export function withFields(...fields: string[]) {
  return { 'source->stream->fields': { source: { default: fields } } };
}

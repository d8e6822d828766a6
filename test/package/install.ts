import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

/** What `npm run`, Vitest and git hooks set is meant for this repository, not for a child in its own folder. */
const OWN_SETTINGS = /^(npm_(package|lifecycle|config_local_prefix)|GIT_(DIR|INDEX_FILE|WORK_TREE)|NODE_ENV$)/;
/** No tool may report on its use, or look for a newer version of itself. */
const OFFLINE = {
  DENO_NO_UPDATE_CHECK: '1',
  DO_NOT_TRACK: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  WRANGLER_HIDE_BANNER: 'true',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_SEND_METRICS: 'false',
  npm_config_update_notifier: 'false',
};
const inherited = Object.entries(process.env).filter(([name]) => !OWN_SETTINGS.test(name));
const env = { ...Object.fromEntries(inherited), ...OFFLINE, NO_COLOR: '1' };

export const NPM_INSTALL = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund'];

export function tool(program) {
  return resolve('node_modules/.bin', program);
}

/** Runs a program in `cwd` and returns its standard output. A failure's message holds both of its outputs. */
export async function run(cwd, [program, ...args], input = '') {
  const running = promisify(execFile)(program, args, { cwd, env });
  running.child.stdin.on('error', () => {}).end(input);
  try {
    return (await running).stdout;
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`);
  }
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await promisify(probe.close.bind(probe))();
  return port;
}

/** Starts a program, and waits until it prints the address that it listens on. */
export function startServer(cwd, [program, ...args], settings = {}) {
  const server = spawn(program, args, { cwd, env: { ...env, ...settings } });
  const stop = () => void server.kill('SIGKILL');
  let printed = '';
  return new Promise((resolve, reject) => {
    const read = (chunk) => {
      printed += chunk;
      const [url] = /http:\/\/(127\.0\.0\.1|localhost):\d+/.exec(printed) ?? [];
      if (url) resolve({ url, stop });
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('close', () => reject(new Error(`${program} ended: ${printed}`)));
  });
}

/** Commits the working tree to a new repository, so that changes not yet committed are tested too. */
export async function gitUrlOfCopy(folder) {
  const listed = await run('.', ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of listed.split('\0').filter(existsSync)) cpSync(file, join(folder, file));
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  await run(folder, ['git', 'init', '--quiet']);
  await run(folder, ['git', 'add', '.']);
  await run(folder, ['git', ...author, 'commit', '--quiet', '--message', 'Copy the working tree']);
  return `git+${pathToFileURL(folder)}`;
}

export async function installInEmptyFolder(folder, ...sources) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  await run(folder, [...NPM_INSTALL, ...sources]);
}

export const hasMicromamba = spawnSync('micromamba', ['--version']).status === 0;

/** The path of a program from conda-forge's package `spec`, such as `deno=2`, which is kept in `.cache/`. */
export async function condaProgram(program, spec) {
  const prefix = resolve('.cache', spec.replace('=', '-'));
  const path = join(prefix, 'bin', program);
  if (!existsSync(path)) await run('.', ['micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', spec]);
  return path;
}

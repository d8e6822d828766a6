import { execFile, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

/** What `npm run` and git hooks set would point a child at this repository, not at its own folder. */
const OWN_SETTINGS = /^(npm_(package|lifecycle|config_local_prefix)|GIT_(DIR|INDEX_FILE|WORK_TREE))/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OWN_SETTINGS.test(name)));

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

export async function installInEmptyFolder(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  await run(folder, ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source]);
}

export const hasMicromamba = spawnSync('micromamba', ['--version']).status === 0;

/** The path of Node `major`: the running one, or else conda-forge's build, which is kept in `.cache/`. */
export async function nodeOfVersion(major) {
  if (process.version.startsWith(`v${major}.`)) return process.execPath;
  const prefix = resolve(`.cache/node-${major}`);
  if (!existsSync(join(prefix, 'bin/node'))) {
    await run('.', [
      'micromamba',
      'create',
      '--yes',
      '--prefix',
      prefix,
      '--channel',
      'conda-forge',
      `nodejs=${major}`,
    ]);
  }
  return join(prefix, 'bin/node');
}

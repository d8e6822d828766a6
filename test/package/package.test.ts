import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { gitUrlOfCopy, hasMicromamba, installInEmptyFolder, nodeOfVersion, run } from './install.js';

const TARBALL_BUDGET = 12_000_000;
const LABELS = ['positive', 'neutral', 'negative'];
const CSV =
  'id,text\n1,"I love this, it is wonderful"\n2,The meeting is at 3 on Tuesday\n3,"I hate this, it is awful"\n';

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const scratch = mkdtempSync(join(tmpdir(), 'sentiwasm-package-'));
const tarball = join(scratch, `${name}-${version}.tgz`);
const fromTarball = join(scratch, 'from-tarball');
const installed = join(fromTarball, 'node_modules', name);

async function install(folder, source) {
  await installInEmptyFolder(folder, source);
  cpSync('test/package/consumer', folder, { recursive: true });
  cpSync('examples', join(folder, 'examples'), { recursive: true });
  writeFileSync(join(folder, 'in.csv'), CSV);
}

function tool(program) {
  return resolve('node_modules/.bin', program);
}

async function runLibrary(folder, node = process.execPath) {
  const { results, tags } = JSON.parse(await run(folder, [node, 'main-job.js']));
  for (const [classifier, answers] of Object.entries(results)) {
    expect(
      answers.map(({ label }) => label),
      classifier,
    ).toEqual(LABELS);
  }
  for (const same of ['selfContained', 'byUrl', 'pool']) expect(results[same]).toEqual(results.default);
  expect(tags).toEqual(['O', 'V', 'O', 'E']);
  return [results.default, results.sentistorm, results.sentiklue];
}

async function expectCommandToClassify(folder, command) {
  const [header, ...rows] = (await run(folder, [...command, 'classify', 'in.csv'])).trimEnd().split('\n');
  expect(header).toBe('id,text,sentiment,score,p_positive,p_neutral,p_negative');
  expect(rows.map((row) => row.split(',').at(-5))).toEqual(LABELS);
}

let ownResults: unknown;

beforeAll(async () => {
  await run('.', ['npm', 'pack', '--pack-destination', scratch]);
  await install(fromTarball, tarball);
  ownResults = await runLibrary(fromTarball);
});

afterAll(() => rmSync(scratch, { recursive: true }));

describe('the tarball', () => {
  test('is 12 MB or less', () => {
    console.info(`the tarball: ${statSync(tarball).size} bytes`);
    expect(statSync(tarball).size).toBeLessThanOrEqual(TARBALL_BUDGET);
  });

  test('has its notices, and no sources, tests or build output of other tools', () => {
    const files = readdirSync(installed, { recursive: true, encoding: 'utf8' });
    expect(files).toEqual(expect.arrayContaining(['LICENSE', 'NOTICE.md']));
    expect(files.filter((file) => /(?<!\.d)\.ts$|\.(py|jar|class|map)$|^(test|demo|bench)\b/.test(file))).toEqual([]);
  });

  test('brings no optional peer and no install script with it', () => {
    const { packages } = JSON.parse(readFileSync(join(fromTarball, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages).filter((path) => packages[path].hasInstallScript)).toEqual([]);
    expect(existsSync(join(fromTarball, 'node_modules/fastify'))).toBe(false);
  });

  test('passes publint', async () => {
    expect(await run('.', [tool('publint'), 'run', tarball, '--strict'])).toContain('All good');
  });

  test('passes arethetypeswrong, as an ES module', async () => {
    expect(await run('.', [tool('attw'), tarball, '--profile', 'esm-only'])).toContain('node16 (from ESM): 🟢');
  });

  test("has types that compile in a strict project without Node's", async () => {
    const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', '--skipDefaultLibCheck'];
    expect(await run(fromTarball, [tool('tsc'), ...options, 'types.ts'])).toBe('');
  });

  test('gives a working npx sentiwasm', () => expectCommandToClassify(fromTarball, ['npx', '--no', 'sentiwasm']));

  test('can be imported from CommonJS', async () => {
    const script = "import('sentiwasm').then(({ tokenize }) => console.log(tokenize('so good :)').length))";
    expect(await run(fromTarball, [process.execPath, '--input-type=commonjs', '--eval', script])).toBe('3\n');
  });
});

test('from a git URL, the library and npx sentiwasm do the same', async () => {
  const folder = join(scratch, 'from-git');
  await install(folder, await gitUrlOfCopy(join(scratch, 'repository')));
  expect(await runLibrary(folder)).toEqual(ownResults);
  await expectCommandToClassify(folder, ['npx', '--no', 'sentiwasm']);
});

test.runIf(hasMicromamba).each([20, 22, 24])('Node %i gives the same results', async (major) => {
  const node = await nodeOfVersion(major);
  expect(await run('.', [node, '--version'])).toMatch(`v${major}.`);
  expect(await runLibrary(fromTarball, node)).toEqual(ownResults);
  await expectCommandToClassify(fromTarball, [node, 'node_modules/.bin/sentiwasm']);
});

describe('the examples', () => {
  test('service.js answers over HTTP', async () => {
    const env = { ...process.env, PORT: '0' };
    const service = spawn(process.execPath, ['examples/service.js'], { cwd: fromTarball, env });
    onTestFinished(() => void service.kill());
    const url = String(await once(service.stdout, 'data')).trim();
    expect(await (await fetch(`${url}?text=I+love+it`)).json()).toMatchObject({ label: 'positive' });
    expect((await fetch(url)).status).toBe(400);
  });

  test('stream.js labels each line, in order', async () => {
    const output = await run(fromTarball, [process.execPath, 'examples/stream.js'], 'I love it\n\nI hate it\n');
    expect(
      output
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).label),
    ).toEqual(LABELS);
  });

  test('train.js learns its labels, and saves the model', async () => {
    const output = await run(fromTarball, [process.execPath, 'examples/train.js', 'tickets.swm']);
    expect(output).toMatch(/^held-out accuracy: (1\.00|0\.9\d)\nnegative\n$/);
    expect(existsSync(join(fromTarball, 'tickets.swm'))).toBe(true);
  });

  const guide = [...readFileSync('docs/migrating.md', 'utf8').matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

  test.each(guide.map((code, index) => [index + 1, code]))(
    'listing %i of docs/migrating.md gives the values in its comments',
    async (_, code) => {
      const checked = code.replace(/^(.+); +\/\/ (['[].*|true)$/gm, 'assert.deepEqual($1, $2);');
      expect(checked).toContain('assert.deepEqual');
      const script = `import assert from 'node:assert/strict';\n${checked}`;
      await run(fromTarball, [process.execPath, '--input-type=module', '--eval', script]);
    },
  );
});

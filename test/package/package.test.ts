import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { brokenLinksOf } from '../docs/pages.js';
import { gitUrlOfCopy, installInEmptyFolder, run, startServer, tool } from './install.js';

const TARBALL_BUDGET = 18_000_000;
const OLDEST_NODE = Number(manifest.engines.node.replace('>=', ''));
const LABELS = ['positive', 'neutral', 'negative'];
const CSV =
  'id,text\n1,"I love this, it is wonderful"\n2,The meeting is at 3 on Tuesday\n3,"I hate this, it is awful"\n';

const scratch = inject('scratch');
const tarball = inject('tarball');
const fromTarball = join(scratch, 'from-tarball');
const installed = join(fromTarball, 'node_modules/sentiwasm');

async function install(folder, source) {
  await installInEmptyFolder(folder, source);
  cpSync('test/package/consumer', folder, { recursive: true });
  cpSync(join(folder, 'node_modules/sentiwasm/examples'), join(folder, 'examples'), { recursive: true });
  writeFileSync(join(folder, 'in.csv'), CSV);
}

function installedFiles() {
  return readdirSync(installed, { recursive: true, encoding: 'utf8' });
}

async function expectCommandToServe(folder) {
  const command = [process.execPath, 'node_modules/.bin/sentiwasm', 'serve', '--port', '0', '--workers', '1'];
  const { url, stop } = await startServer(folder, command);
  onTestFinished(stop);
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"text":"I love it"}' };
  expect(await (await fetch(`${url}/classify`, request)).json()).toMatchObject({ label: 'positive' });
}

async function runLibrary(folder) {
  const { results, tags } = JSON.parse(await run(folder, [process.execPath, 'main-job.js']));
  for (const [classifier, answers] of Object.entries(results)) {
    expect(
      answers.map(({ label }) => label),
      classifier,
    ).toEqual(LABELS);
  }
  for (const same of ['selfContained', 'byUrl', 'pool']) expect(results[same]).toEqual(results.default);
  expect(tags).toEqual(['O', 'V', 'O', 'E']);
  expect(results.accurateByName).toEqual(results.accurate);
  return [results.default, results.accurate, results.sentistorm, results.sentiklue];
}

async function expectCommandToClassify(folder, command) {
  const [header, ...rows] = (await run(folder, [...command, 'classify', 'in.csv'])).trimEnd().split('\n');
  expect(header).toBe('id,text,sentiment,score,p_positive,p_neutral,p_negative,english');
  expect(rows.map((row) => row.split(',').at(-6))).toEqual(LABELS);
}

let ownResults: unknown;

beforeAll(async () => {
  await install(fromTarball, tarball);
  ownResults = await runLibrary(fromTarball);
});

describe('the tarball', () => {
  test('is 18 MB or less', () => {
    console.info(`the tarball: ${statSync(tarball).size} bytes`);
    expect(statSync(tarball).size).toBeLessThanOrEqual(TARBALL_BUDGET);
  });

  test('has no sources, tests or build output of other tools', () => {
    const unwanted = /(?<!\.d)\.ts$|\.(py|jar|class|map)$|^(test|demo)\b/;
    expect(installedFiles().filter((file) => unwanted.test(file))).toEqual([]);
  });

  test('holds accurate once, as its pieces', () => {
    const folders = installedFiles().flatMap((file) => /(.*)\/accurate\.swm/.exec(file)?.[1] ?? []);
    expect(new Set(folders)).toEqual(new Set(['dist/browser/models']));
  });

  test.each([
    ['LICENSE', 'LICENSE'],
    ['licences/Apache-2.0.txt', 'node_modules/vader-sentiment/LICENSE'],
    ['licences/AssemblyScript-NOTICE.txt', 'node_modules/assemblyscript/NOTICE'],
    ['licences/vader-sentiment-NOTICE.txt', 'node_modules/vader-sentiment/NOTICE'],
  ])('has %s, with the terms in %s', (copy, original) => {
    const termsOf = (file) => readFileSync(file, 'utf8').split('END OF TERMS')[0].trim();
    expect(termsOf(join(installed, copy))).toBe(termsOf(original));
  });

  test('has every page and picture that its pages link to', () => {
    const pages = installedFiles().filter((file) => file.endsWith('.md'));
    expect(pages).toEqual(expect.arrayContaining(['README.md', 'NOTICE.md']));
    expect(pages.flatMap((page) => brokenLinksOf(join(installed, page)))).toEqual([]);
  });

  test('brings no Kafka client and no install script with it', () => {
    const { packages } = JSON.parse(readFileSync(join(fromTarball, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages).filter((path) => packages[path].hasInstallScript || /kafka/.test(path))).toEqual([]);
  });

  test('passes publint', async () => {
    expect(await run('.', [tool('publint'), 'run', tarball, '--strict'])).toContain('All good');
  });

  test('passes arethetypeswrong, in every kind of project', async () => {
    // That entry point is an ES module on purpose.
    const report = await run('.', [tool('attw'), tarball, '--exclude-entrypoints', 'browser']);
    expect(report).toContain('No problems found');
  });

  test("has types that compile in a strict project without Node's, as ES modules and as CommonJS", async () => {
    const options = ['--strict', '--module', 'node16', '--target', 'es2022', '--skipDefaultLibCheck'];
    expect(await run(fromTarball, [tool('tsc'), ...options, 'types.ts', 'commonjs.cts'])).toBe('');
    expect(await run(fromTarball, [process.execPath, 'commonjs.cjs'])).toBe('positive 1\n');
  });

  test('gives a working npx sentiwasm', () => expectCommandToClassify(fromTarball, ['npx', '--no', 'sentiwasm']));

  test('gives a working sentiwasm serve', () => expectCommandToServe(fromTarball));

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

test.each(['4', '5.6'])(
  'an app with Fastify %s installs it and keeps its own, and sentiwasm serve works',
  async (own) => {
    const folder = join(scratch, `fastify-${own}`);
    await installInEmptyFolder(folder, `fastify@${own}`, 'prom-client@14', tarball);
    const { version } = JSON.parse(readFileSync(join(folder, 'node_modules/fastify/package.json'), 'utf8'));
    expect(version).toMatch(new RegExp(`^${own}\\.`));
    await expectCommandToServe(folder);
  },
);

test('no dependency asks for a newer Node than the package does', async () => {
  const tooNew = async (version) => {
    const query = `:attr(engines, [node]):not(:semver(${version}, :attr(engines, [node])))`;
    return JSON.parse(await run(fromTarball, ['npm', 'query', query])).map(({ name }) => name);
  };
  expect(await tooNew(`${OLDEST_NODE}.0.0`)).toEqual([]);
  expect(await tooNew(`${OLDEST_NODE - 1}.0.0`)).toContain('sentiwasm');
});

describe('the examples', () => {
  test('service.js answers over HTTP', async () => {
    const { url, stop } = await startServer(fromTarball, [process.execPath, 'examples/service.js'], { PORT: '0' });
    onTestFinished(stop);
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

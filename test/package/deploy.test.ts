/** Each line of docs/deploying.md, on the real tool. What a tool builds is run away from the app and its node_modules. */
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { condaProgram, freePort, hasMicromamba, NPM_INSTALL, run, startServer, tool } from './install.js';

const NODE = process.execPath;
const scratch = inject('scratch');
const app = join(scratch, 'app');
let expected: string;

function emptyFolder() {
  return mkdtempSync(join(scratch, 'deployed-'));
}

async function expectNodesAnswers(folder, command) {
  expect((await run(folder, command)).trim()).toBe(expected);
}

beforeAll(async () => {
  cpSync('test/package/app', app, { recursive: true });
  await run(app, [...NPM_INSTALL, '--ignore-scripts', inject('tarball')]);
  expected = (await run(app, [NODE, 'main.mjs'])).trim();
  expect(JSON.parse(expected).results.map(([[first]]) => first.label)).not.toContain('neutral');
});

test('require needs no ES module', () => expectNodesAnswers(app, [NODE, '--no-require-module', 'main.cjs']));

describe('esbuild for Node', () => {
  async function bundled(source, ...options) {
    const file = join(emptyFolder(), options.includes('--format=esm') ? 'out.mjs' : 'out.cjs');
    await run(app, [tool('esbuild'), '--bundle', '--platform=node', `--outfile=${file}`, ...options], source);
    return file;
  }

  test.each([
    ['main.mjs', '--format=cjs'],
    ['main.mjs', '--format=esm'],
    ['main.cjs', '--format=cjs'],
  ])('bundles %s with %s', async (entry, format) => {
    await expectNodesAnswers(scratch, [NODE, await bundled(`import './${entry}';`, format)]);
  });

  test('a bundle still reads a model from a path, and adapts a shipped one', async () => {
    const source = `import { load } from 'sentiwasm';
      import { train } from 'sentiwasm/train';
      const examples = [...'abcdefghij'].flatMap((id) =>
        ['positive', 'negative'].map((label) => ({ text: label + ' ' + id, label })));
      load(process.argv[2]).then((from) => train(examples, { from })).then(({ info }) => console.log(info.recipe));`;
    const model = join(app, 'node_modules/sentiwasm/models/default.swm');
    expect(await run(scratch, [NODE, await bundled(source), model])).toBe('default\n');
  });

  test('a bundle that has lost its models is told how to keep them', async () => {
    const file = await bundled("import { load } from 'sentiwasm'; load();", '--conditions=other');
    await expect(run(scratch, [NODE, file])).rejects.toThrow(/DataError.*add "module" to the conditions/);
  });

  test('a bundle of sentiwasm alone holds no piece of accurate, and names the import for it', async () => {
    const file = await bundled("import { load } from 'sentiwasm'; load('accurate');");
    await expect(run(scratch, [NODE, file])).rejects.toThrow(/UsageError.*from 'sentiwasm\/accurate'/);
    const folder = join(app, 'node_modules/sentiwasm/dist/browser/models');
    const code = readFileSync(file, 'latin1');
    const held = readdirSync(folder).filter((piece) =>
      code.includes(readFileSync(join(folder, piece), 'latin1').slice(1000, 1100)),
    );
    expect(held.map((piece) => piece.split('.')[0])).toEqual(['default', 'sentiklue', 'sentistorm', 'tagger']);
  });
});

describe("Next's standalone output", () => {
  let url: string;

  beforeAll(async () => {
    await run(app, ['node_modules/.bin/next', 'build']);
    const deployed = emptyFolder();
    renameSync(join(app, '.next/standalone'), deployed);
    const env = { HOSTNAME: '127.0.0.1', PORT: String(await freePort()) };
    const server = await startServer(deployed, [NODE, 'server.js'], env);
    url = server.url;
    return server.stop;
  });

  test.each(['node', 'edge', 'api/pages'])('answers at /%s', async (route) => {
    expect(await (await fetch(`${url}/${route}`)).text()).toBe(expected);
  });
});

test("Wrangler's bundle runs on Miniflare", async () => {
  const [out, compatibilityDate] = [emptyFolder(), '2025-01-01'];
  const options = ['--dry-run', '--name', 'app', '--compatibility-date', compatibilityDate, '--outdir', out];
  await run(app, ['node_modules/.bin/wrangler', 'deploy', 'worker.mjs', ...options]);
  const { Miniflare, convertV4MiniflareOptions } = createRequire(join(app, 'package.json'))('miniflare');
  const kernels = readdirSync(out).filter((file) => file.includes('.wasm'));
  const modules = [
    { type: 'ESModule', path: join(out, 'worker.js') },
    ...kernels.map((file) => ({ type: 'CompiledWasm', path: join(out, file) })),
  ];
  // Without `cf: false`, Miniflare downloads sample request properties.
  const worker = new Miniflare(convertV4MiniflareOptions({ modules, modulesRoot: out, compatibilityDate, cf: false }));
  onTestFinished(() => worker.dispose());
  expect(await (await worker.dispatchFetch('http://localhost/')).text()).toBe(expected);
});

describe('Jest', () => {
  function jest(flags, file) {
    writeFileSync(join(app, 'expected.json'), expected);
    // Jest's own limit of 5 s is too short for a busy machine.
    const options = ['--runInBand', '--no-cache', '--testTimeout=300000'];
    return run(app, [NODE, ...flags, 'node_modules/.bin/jest', ...options, file]);
  }

  test('takes require with no flag', () => jest([], 'required.test.js'));

  test('takes import() with the flag that any import() needs', () =>
    jest(['--experimental-vm-modules'], 'imported.test.js'));
});

describe.runIf(hasMicromamba)('other runtimes', () => {
  test('Bun runs it', async () => expectNodesAnswers(app, [await condaProgram('bun', 'bun=1.3'), 'main.mjs']));

  test('Bun compiles it to one program', async () => {
    const [bun, program] = [await condaProgram('bun', 'bun=1.3'), join(emptyFolder(), 'program')];
    await run(app, [bun, 'build', '--compile', 'main.mjs', '--outfile', program]);
    // The program is a copy of Bun, and conda-forge's needs the libraries beside it.
    await expectNodesAnswers(scratch, ['env', `LD_LIBRARY_PATH=${join(bun, '../../lib')}`, program]);
  });

  test('Deno runs it', async () =>
    expectNodesAnswers(app, [await condaProgram('deno', 'deno=2'), 'run', '--allow-read', 'main.mjs']));
});

describe.runIf(process.platform === 'linux')('with few addresses', () => {
  const script = `import { load } from 'sentiwasm';
    const models = [];
    while (models.length < 8) models.push(await load('node_modules/sentiwasm/models/default.swm'));
    console.log(models[7].classify('good').label);`;
  const classify = (kilobytes, settings = '') =>
    run(app, ['sh', '-c', `ulimit -v ${kilobytes}; ${settings} "$0" --input-type=module`, NODE], script);

  test('the error names the setting that helps', async () => {
    await expect(classify(30_000_000)).rejects.toThrow(/NODE_OPTIONS=--disable-wasm-trap-handler/);
    expect(await classify(30_000_000, 'NODE_OPTIONS=--disable-wasm-trap-handler')).toBe('positive\n');
  });

  test.each([4_000_000, 11_500_000])('%i kB are so few that Node needs no setting', async (kilobytes) => {
    expect(await classify(kilobytes)).toBe('positive\n');
  });
});

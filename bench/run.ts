import { execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { UsageError } from '../src/base/errors.js';
import { MODELS, type ModelName } from '../src/base/shipped.js';
import { drawChart } from './chart.js';
import { formatTable, isMet, targetTable } from './print.js';
import { RECALL } from './recall.js';
import type { Options, Row, Table, Workload } from './suite.js';
import { USES_CPU_CLOCK } from './timing.js';
import { readWorkload } from './workload.js';

export const OUTPUT = '.cache/bench';
const ENOUGH_TEXTS = 10_000;
const README_CHART = 'docs/chart.svg';
const FIRST_SUITES = ['classify', 'taggers', 'libsvm', 'inputs', 'scaling', 'features', 'stages', 'start', 'training'];
/** These are slow, so they run only by name or with `--full`. */
export const SLOW_SUITES = [
  'accuracy',
  'transformer',
  'file-memory',
  'workbook',
  'pool',
  'http',
  'overload',
  'storm',
  'kafka',
];

export interface Flags extends Options {
  json: string;
  chart?: string;
  check: boolean;
}

interface SuiteResult {
  seconds: number;
  /** Absent if the suite failed. */
  tables?: Table[];
}

export function allSuites(): string[] {
  const found = readdirSync('bench/suites').map((file) => file.replace(/\.ts$/, ''));
  return [...new Set([...FIRST_SUITES, ...found.sort()])];
}

function chooseSuites(names: readonly string[], full: boolean): string[] {
  const all = allSuites();
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined) throw new UsageError(`there is no suite "${unknown}"; the suites are ${all.join(', ')}`);
  return names.length > 0 ? [...names] : all.filter((name) => full || !SLOW_SUITES.includes(name));
}

/** Installs the peers if one is missing, and brings `dist/` up to date. Standard output is kept for the tables. */
function prepare(): void {
  const stdio = ['ignore', process.stderr, process.stderr] as ['ignore', NodeJS.WriteStream, NodeJS.WriteStream];
  const { dependencies } = JSON.parse(readFileSync('bench/package.json', 'utf8'));
  if (!Object.keys(dependencies).every((name) => existsSync(join('bench/node_modules', name)))) {
    console.error('Installing the peers in bench/node_modules');
    execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: 'bench', stdio });
  }
  execSync('npm run --silent build:wasm && npm run --silent build:js', { stdio });
}

/** A suite runs in plain Node, as users' code does. A loader such as tsx slows every typed array in its process. */
function bundleSuite(name: string): string {
  const contents = `import * as suite from './suites/${name}.js'; import { runSuite } from './run-suite.js'; await runSuite(suite);`;
  const outfile = join(OUTPUT, `suite-${name}.mjs`);
  buildSync({
    stdin: { contents, resolveDir: 'bench' },
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  return outfile;
}

function runSuite(name: string, options: Options): SuiteResult {
  mkdirSync(OUTPUT, { recursive: true });
  const folder = mkdtempSync(resolve(OUTPUT, `${name}-`));
  const [scratch, resultPath] = [join(folder, 'scratch'), join(folder, 'result.json')];
  mkdirSync(scratch);
  const start = performance.now();
  try {
    const args = [bundleSuite(name), JSON.stringify(options), scratch, resultPath];
    const { status } = spawnSync(process.execPath, args, { stdio: ['ignore', process.stderr, process.stderr] });
    const tables = status === 0 ? JSON.parse(readFileSync(resultPath, 'utf8')) : undefined;
    return { seconds: (performance.now() - start) / 1000, tables };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function save(path: string, contents: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  console.error(`Wrote ${path}`);
}

/** Only a run on the corpora redraws the README's chart. */
function saveChart(rows: Row[], { origin, scored }: Workload, path?: string): void {
  if (!scored) return;
  const points = rows.flatMap(({ classifier, 'messages/s': rate, [RECALL]: recall }) => {
    const isOurs = MODELS.includes(classifier as ModelName);
    const name = classifier === 'default' ? 'sentiwasm (default)' : String(classifier);
    return typeof rate === 'number' && typeof recall === 'number' ? [{ name, rate, recall, isOurs }] : [];
  });
  const subtitle = `${scored.name}; Node ${process.versions.node} on ${cpus()[0]?.model.trim()}`;
  save(path ?? (origin === 'corpus' ? README_CHART : join(OUTPUT, 'chart.svg')), drawChart(points, subtitle));
}

/** Runs the suites, prints their tables, and returns whether all went well. */
export async function runBenchmark(
  names: readonly string[],
  { json, chart, check, ...options }: Flags,
): Promise<boolean> {
  const suites = chooseSuites(names, options.full);
  const workload = await readWorkload(options);
  const machine = {
    processor: cpus()[0]?.model.trim(),
    cores: availableParallelism(),
    node: process.versions.node,
    load: loadavg()[0],
    raceClock: USES_CPU_CLOCK ? 'cpu' : 'wall',
  };
  prepare();
  const texts = { origin: workload.origin, count: workload.texts.length };
  console.log(`${machine.processor}, ${machine.cores} cores, load ${machine.load.toFixed(1)}; Node ${machine.node}.`);
  console.log(`${texts.count.toLocaleString('en')} texts (${options.file ?? texts.origin}).\n`);

  if (texts.count < ENOUGH_TEXTS) console.log('So few texts time the engine while it warms up, not at full speed.\n');
  if (USES_CPU_CLOCK) console.log('Races are timed in processor time; all else on the wall clock.\n');
  const results: Record<string, SuiteResult> = {};
  for (const name of suites) {
    results[name] = runSuite(name, options);
    for (const table of results[name].tables ?? []) console.log(formatTable(table));
    console.error(`${name}: ${results[name].tables ? 'done' : 'FAILED'} in ${results[name].seconds.toFixed(0)} s\n`);
  }
  const targets = Object.values(results).flatMap(({ tables = [] }) => tables.flatMap((table) => table.targets ?? []));
  if (targets.length > 0) console.log(formatTable(targetTable(targets)));
  save(json, `${JSON.stringify({ machine, texts, suites: results }, undefined, 2)}\n`);
  const transformerRows = results.transformer?.tables?.[0].rows.slice(1) ?? [];
  if (results.classify?.tables) saveChart([...results.classify.tables[0].rows, ...transformerRows], workload, chart);

  const failed = suites.filter((name) => !results[name].tables);
  if (failed.length > 0) console.error(`These suites failed: ${failed.join(', ')}`);
  return failed.length === 0 && (!check || targets.every(isMet));
}

import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { load } from '../../src/index.js';
import { jsonLines, MODEL, scratchFolder, startCommand, texts } from '../services/support.js';

const folder = scratchFolder();
const messages = ['', 'quite a lovely day. '.repeat(200), ...texts(498)];
// The name has all that YAML and a properties file would take for syntax.
const input = join(folder, 'a "b" $' + '{model} \\ é #.jsonl');

/** A shipped topology with some of its text replaced. */
function altered(name: string, ...edits: [string, string][]) {
  let yaml = readFileSync(`deploy/storm/${name}.yaml`, 'utf8');
  for (const [from, to] of edits) {
    expect(yaml).toContain(from);
    yaml = yaml.replace(from, () => to);
  }
  writeFileSync(join(folder, `${name}.yaml`), yaml);
  return join(folder, `${name}.yaml`);
}

/** Runs a real LocalCluster, and checks that every message has the library's own result. */
async function runStorm(modelName: string, args: string[], badLines: string[] = [], moreMessages: string[] = []) {
  const all = [...messages, ...moreMessages];
  writeFileSync(input, [...all.map((text) => JSON.stringify({ text })), ...badLines].join('\n'));
  const figures = join(folder, 'figures.json');
  const command = startCommand(
    ['storm', 'local', input, '--model', modelName, '--figures', figures, '--time-limit', '240', ...args],
    {
      JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1',
    },
  );
  const status = await command.status;
  const expected = (await load(modelName)).classifyMany(all).map(({ label, score, probabilities, english }, index) => ({
    id: index + 1,
    label,
    score,
    p_positive: probabilities.positive,
    p_neutral: probabilities.neutral,
    p_negative: probabilities.negative,
    english,
  }));
  const distinct = jsonLines([...new Set(command.stdout.split('\n'))].join('\n'));
  expect(
    distinct.sort((a, b) => a.id - b.id),
    command.stderr,
  ).toEqual(expected);
  return { status, stderr: command.stderr, figures: JSON.parse(readFileSync(figures, 'utf8')) };
}

test('the fused topology answers batches, and sends bad messages to the error stream', async () => {
  const bad = ['{"text": [', JSON.stringify({ text: 'a'.repeat(2 ** 20 + 1) })];
  const { status, stderr, figures } = await runStorm(MODEL, ['--batch', '64', '--parallelism', '2'], bad);
  expect([status, figures.acknowledged]).toEqual([1, 502]);
  expect(stderr).toMatch(/:501: .*not valid JSON/);
  expect(stderr).toMatch(/:502: .*1 MiB/);
});

test('a slow model answers a large batch without missing a heartbeat', async () => {
  // The batch takes far longer than Storm would wait for a silent bolt.
  const topology = altered(
    'fused',
    ['configMethods: [', 'configMethods: [{ name: addComponentConfig, args: [topology.subprocess.timeout.secs, 5] }, '],
    ['timeout.secs: 30', 'timeout.secs: 200'],
  );
  const long = 'The seat was fine, I suppose, but what a wait. '.repeat(8000);
  const { status, figures } = await runStorm('accurate', ['--topology', topology, '--batch', '1000'], [], [long]);
  expect([status, figures.replays]).toEqual([0, 0]);
});

test('the five bolts give the same results, with every tuple serialised as it is between machines', async () => {
  const topology = altered('five-bolts', ['config:\n', 'config:\n  topology.testing.always.try.serialize: true\n']);
  const { status, figures } = await runStorm('sentistorm', ['--topology', topology, '--batch', '1']);
  expect(status).toBe(0);
  expect(Object.keys(figures.microsecondsByBolt).sort()).toEqual([
    'features',
    'preprocessor',
    'results',
    'svm',
    'tagger',
    'tokenizer',
  ]);
});

test('tuples that fail or time out are replayed, and a NaN beside the text does no harm', async () => {
  const unreliable = `bolts:
  - id: unreliable
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs: [["\${node}", ${JSON.stringify(resolve('test/integration/storm/unreliable-bolt.js'))}], [id, text, rating]]\n`;
  const topology = altered(
    'fused',
    ['timeout.secs: 30', 'timeout.secs: 5'],
    ['bolts:\n', unreliable],
    ['{ from: dataset,', '{ from: dataset, to: unreliable, grouping: { type: SHUFFLE } }\n  - { from: unreliable,'],
  );
  const { status, figures } = await runStorm(MODEL, ['--topology', topology, '--batch', '1']);
  expect([status, figures.acknowledged]).toEqual([0, 500]);
  // Fifty fail and five are lost; a slow machine lets more time out.
  expect(figures.replays).toBeGreaterThanOrEqual(55);
});

import { createReadStream, existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { UsageError } from '../../../base/errors.js';
import { can, isShipped } from '../../../base/shipped.js';
import { counted } from '../../../report/numbers.js';
import { type ClusterOptions, deployed, runLocalCluster } from '../../../services/storm/local-cluster.js';
import type { Summary } from '../../../services/storm/reports.js';
import { openInput } from '../../io/input.js';
import { STANDARD_INPUT, statInput } from '../../io/input-paths.js';
import { BAD_DATA, complain, inform } from '../../io/messages.js';
import { checkOutputs } from '../../io/output-paths.js';
import { openSink, writeWhole } from '../../io/sink.js';
import { stopSignal } from '../../io/stop-signal.js';
import { loadModel } from '../../model.js';
import type { SpoutFlags } from './spout.js';

const TOPOLOGIES = ['fused', 'five-bolts'];
const MESSAGES_IN_FLIGHT = 4096;
const FEWEST_PENDING = 4;
const MOST_PENDING = 256;

interface LocalFlags extends SpoutFlags {
  topology: string;
  model?: string;
  parallelism: number;
  pending?: number;
  timeLimit: number;
  out?: string;
  figures?: string;
}

export async function local(file: string, flags: LocalFlags): Promise<void> {
  const topology = findTopology(flags.topology);
  const model = await checkModel(flags);
  await checkInput(file, flags);
  checkOutputs([flags.out, flags.figures], [file, flags.model]);
  const folder = await mkdtemp(join(tmpdir(), 'sentiwasm-storm-'));
  try {
    const [results, errors] = [join(folder, 'results.jsonl'), join(folder, 'errors.jsonl')];
    const properties = { ...propertiesOf(flags), input: resolve(file), model, results, errors };
    const summary = await runLocalCluster({
      topology,
      properties,
      // In one JVM no tuple is lost, so a timeout could only repeat a slow model's work for ever.
      settings: TOPOLOGIES.includes(flags.topology) ? [`topology.message.timeout.secs=${flags.timeLimit}`] : [],
      folder,
      seconds: flags.timeLimit,
      signal: stopSignal(),
      log: inform,
    });
    await copyResults(results, flags.out);
    await reportErrors(errors, file);
    if (flags.figures) await writeWhole(flags.figures, `${JSON.stringify(summary)}\n`);
    summarise(summary);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function findTopology(name: string): string {
  if (TOPOLOGIES.includes(name)) return deployed(`${name}.yaml`);
  if (existsSync(name)) return resolve(name);
  throw new UsageError(`the topology must be ${TOPOLOGIES.join(', ')} or a Flux file, not "${name}"`);
}

/** Faults are found here, since Storm would take many seconds to show them. Its components run in another folder. */
async function checkModel({
  topology,
  model = topology === 'five-bolts' ? 'sentistorm' : 'default',
}: LocalFlags): Promise<string> {
  const { recipe } = (await loadModel({ model })).info;
  if (topology === 'five-bolts' && !can(recipe, 'stages'))
    throw new UsageError(`five-bolts needs a sentistorm model, not a ${recipe} one`);
  return isShipped(model) || URL.canParse(model) ? model : resolve(model);
}

async function checkInput(file: string, { column }: LocalFlags): Promise<void> {
  if (file === STANDARD_INPUT || !statInput(file).isFile()) throw new UsageError('the spout needs a regular file');
  await openInput(file, { column, phrases: false });
}

function propertiesOf({ column = '', batch, repeat, parallelism, pending }: LocalFlags): ClusterOptions['properties'] {
  const enough = Math.min(Math.max(Math.ceil(MESSAGES_IN_FLIGHT / batch), FEWEST_PENDING), MOST_PENDING);
  const command = { node: process.execPath, sentiwasm: process.argv[1] };
  return {
    ...command,
    column,
    batch,
    repeat,
    parallelism,
    pending: pending ?? enough * parallelism,
    workers: 1,
    report: true,
  };
}

async function copyResults(path: string, out: string | undefined): Promise<void> {
  const sink = await openSink(out);
  if (existsSync(path)) for await (const chunk of createReadStream(path)) await sink.write(chunk);
  sink.commit();
}

async function reportErrors(path: string, file: string): Promise<void> {
  if (!existsSync(path)) return;
  for await (const line of createInterface({ input: createReadStream(path) })) {
    const { id, reason } = JSON.parse(line);
    complain(`${file}:${id}: ${reason}`);
    process.exitCode = BAD_DATA;
  }
}

function summarise({ acknowledged, replays, perSecond, medianMs, p99Ms, microsecondsByBolt }: Summary): void {
  inform(
    `${counted(acknowledged, 'message')} acknowledged, ${counted(Math.round(perSecond), 'message')} a second, ${counted(replays, 'replay')}`,
  );
  inform(`complete latency: median ${medianMs.toFixed(1)} ms, 99th percentile ${p99Ms.toFixed(1)} ms`);
  for (const [bolt, microseconds] of Object.entries(microsecondsByBolt))
    inform(`${bolt}: ${microseconds.toFixed(1)} µs a message`);
}

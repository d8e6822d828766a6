/** The accurate model against a transformer in transformers.js, and its encoder against the same weights in onnxruntime-web. */
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { CLASS_COUNT, LABELS, type Label, likeliest } from '../../src/base/labels.js';
import { load } from '../../src/index.js';
import { createScorer } from '../../src/recipes/accurate/index.js';
import { MAX_SEGMENT_TOKENS } from '../../src/text/segments.js';
import { scan } from '../../src/text/tokens.js';
import { openClassifier } from '../classifiers.js';
import { requirePeer } from '../packages.js';
import { macroRecall, RECALL } from '../recall.js';
import type { Context, Table } from '../suite.js';
import { median, timeJobs } from '../timing.js';

const TITLE = 'Against a transformer, one thread';
const ENCODER = '.cache/bench/onnx/encoder.onnx';
const TEXTS_IN_TURN = 100;

type Pipeline = (text: string) => Promise<{ label: string }[]>;
type Transformers = { pipeline(task: string, model: string, options: object): Promise<Pipeline> };
type Session = { run(inputs: object): Promise<{ logits: { data: Float32Array } }> };
interface OnnxRuntime {
  env: { wasm: { numThreads: number } };
  InferenceSession: { create(path: string): Promise<Session> };
  Tensor: new (type: string, values: BigInt64Array, shape: number[]) => object;
}

type Labeller<Item> = (item: Item) => Label | Promise<Label>;

/** The two take turns on the items. Gives each one's labels, and its items a second in all turns but the first. */
async function takeTurns<Item>(
  items: Item[],
  ...labellers: Labeller<Item>[]
): Promise<{ rate: number; labels: Label[] }[]> {
  const runs = labellers.map(() => ({ rates: [] as number[], labels: [] as Label[] }));
  for (let start = 0; start < items.length; start += TEXTS_IN_TURN) {
    const turn = items.slice(start, start + TEXTS_IN_TURN);
    for (const [index, { rates, labels }] of runs.entries()) {
      const job = async (): Promise<void> => {
        for (const item of turn) labels.push(await labellers[index](item));
      };
      rates.push(turn.length / (await timeJobs({ job })).job);
    }
  }
  return runs.map(({ rates, labels }) => ({ rate: median(rates.slice(1)), labels }));
}

async function againstPipeline({ texts, scored, transformer }: Context, size: number): Promise<Table> {
  const options = { dtype: 'q8', session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 } };
  const name = existsSync(transformer) ? resolve(transformer) : transformer;
  const pipeline = await requirePeer<Transformers>('@huggingface/transformers').pipeline(
    'text-classification',
    name,
    options,
  );
  const classify = async (text: string): Promise<Label> => (await pipeline(text))[0].label.toLowerCase() as Label;
  const [ours, theirs] = await takeTurns(texts.slice(0, size), (await openClassifier('accurate')).run, classify);

  const examples = scored?.examples.filter((_, index) => index % Math.ceil(scored.examples.length / size) === 0);
  const labels: Label[] = [];
  for (const { text } of examples ?? []) labels.push(await classify(text));
  const peer = basename(transformer) + (theirs.labels.includes('neutral') ? '' : ' (no neutral class)');
  return {
    title: TITLE,
    rows: [
      { classifier: 'accurate', 'messages/s': ours.rate },
      { classifier: peer, 'messages/s': theirs.rate, [RECALL]: examples && macroRecall(examples, labels) },
    ],
    notes: [
      `The peer has 8-bit weights, on native onnxruntime.${scored ? ` Its recall is on a sample of ${scored.name}.` : ''}`,
    ],
    targets: [{ name: 'accurate / transformers.js', value: ours.rate / theirs.rate, least: 4, aim: 10 }],
  };
}

async function againstRuntime(texts: string[]): Promise<Table> {
  const scorer = await createScorer((await load('models/accurate.swm')).file.section('scorer'));
  const { rows } = scorer.pieces;
  const inputs = texts.map((text) => {
    const tokens = scan(text);
    return rows.slice(0, scorer.pieces.read(tokens, 0, Math.min(tokens.count, MAX_SEGMENT_TOKENS)));
  });
  const runtime = requirePeer<OnnxRuntime>('onnxruntime-web');
  runtime.env.wasm.numThreads = 1;
  const session = await runtime.InferenceSession.create(ENCODER);
  const probabilities = new Float64Array(CLASS_COUNT);
  const [ours, theirs] = await takeTurns(
    inputs,
    (input) => {
      rows.set(input);
      scorer.encodeMessage(input.length, probabilities);
      return LABELS[likeliest(probabilities, 0)];
    },
    async (input) => {
      const tensor = new runtime.Tensor('int64', BigInt64Array.from(input, BigInt), [1, input.length]);
      probabilities.set((await session.run({ rows: tensor })).logits.data);
      return LABELS[likeliest(probabilities, 0)];
    },
  );
  const same = ours.labels.filter((label, index) => label === theirs.labels[index]).length;
  return {
    title: 'The encoder alone, one thread',
    rows: [
      { runtime: 'ours', 'messages/s': ours.rate },
      { runtime: 'onnxruntime-web', 'messages/s': theirs.rate },
    ],
    notes: [`Both are given the same pieces, and agree on ${same} of ${inputs.length} labels.`],
    targets: [{ name: 'the encoder / onnxruntime-web', value: ours.rate / theirs.rate, least: 2, aim: 3 }],
  };
}

export async function run(context: Context): Promise<Table[]> {
  if (!existsSync('bench/node_modules/@huggingface/transformers') || !existsSync(ENCODER)) {
    return [
      { title: TITLE, rows: [], notes: ['Left out: bench/README.md says how to install and convert the peers.'] },
    ];
  }
  const size = context.full ? 3000 : 800;
  return [await againstPipeline(context, size), await againstRuntime(context.texts.slice(0, size))];
}

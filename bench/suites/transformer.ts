/** A transformer through transformers.js, beside the default model, on a sample. */
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { LABELS, type Label } from '../../src/base/labels.js';
import { Random } from '../../src/base/random.js';
import { openClassifier } from '../classifiers.js';
import { requirePeer } from '../packages.js';
import { macroRecall, RECALL, recallOf } from '../recall.js';
import type { Context, Table } from '../suite.js';
import { race, timeJobs } from '../timing.js';

const TITLE = 'Against a transformer, one thread';
const PACKAGE = '@huggingface/transformers';
const INSTALL = `npm install --no-save --prefix bench ${PACKAGE}`;
const WARM_UP_TEXTS = 5;

type Pipeline = (text: string) => Promise<{ label: string }[]>;
type Transformers = { pipeline(task: string, model: string, options: object): Promise<Pipeline> };

function toLabel(name: string): Label {
  const label = LABELS.find((each) => each === name.toLowerCase());
  if (!label) throw new Error(`the transformer's label "${name}" is none of ${LABELS.join(', ')}`);
  return label;
}

export async function run({ texts, scored, transformer, full }: Context): Promise<Table[]> {
  if (!existsSync(`bench/node_modules/${PACKAGE}`)) {
    return [{ title: TITLE, rows: [], notes: [`Left out: transformers.js. \`${INSTALL}\` adds it.`] }];
  }
  const options = { dtype: 'q8', session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 } };
  const classify = await requirePeer<Transformers>(PACKAGE).pipeline('text-classification', transformer, options);
  const size = full ? 3000 : 500;
  const examples = scored && new Random(1).shuffle([...scored.examples]).slice(0, size);
  const sample = examples?.map(({ text }) => text) ?? texts.slice(0, size);

  for (const text of texts.slice(-WARM_UP_TEXTS)) await classify(text);
  const labels: Label[] = [];
  const labelAll = async (): Promise<void> => {
    for (const text of sample) labels.push(toLabel((await classify(text))[0].label));
  };
  const seconds = await timeJobs({ labelAll });
  const ours = await openClassifier('default');
  const rows = [
    {
      classifier: ours.name,
      'messages/s': race([ours], texts).default,
      [RECALL]: examples && recallOf(examples, ours.run),
    },
    {
      classifier: basename(transformer) + (labels.includes('neutral') ? '' : ' (no neutral class)'),
      'messages/s': sample.length / seconds.labelAll,
      [RECALL]: examples && macroRecall(examples, labels),
    },
  ];
  const notes = [
    `The transformer has 8-bit weights, and ran on ${sample.length} texts${scored ? ` of ${scored.name}, as did both recalls` : ''}.`,
  ];
  return [{ title: TITLE, rows, notes }];
}

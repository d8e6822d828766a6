// Compiled, not run, against the installed package.
import { DataError, type Label, load, loadTagger, type Model, type Tag, tokenize } from 'sentiwasm';
import { load as loadAccurate } from 'sentiwasm/accurate';
import { load as loadAnywhere } from 'sentiwasm/browser';
import { createPool } from 'sentiwasm/pool';
import { evaluate, train } from 'sentiwasm/train';

const model: Model = await load();
const label: Label = model.classify('Loving it :)').label;
const tag: Tag = (await loadTagger()).tag('ikr')[0].tag;
const mine = await train([{ text: tag, label }], { from: await loadAnywhere() });
const pool = await createPool({ model: mine, workers: 1 });

export const numbers: number[] = [
  tokenize('a')[0].start,
  evaluate(mine, []).accuracy,
  (await pool.classifyMany(['a']))[0].score,
];
export const accurate: Model = await loadAccurate('accurate', { onProgress: ({ done, total }) => done / total });
export const error: Error = new DataError('a');

// @ts-expect-error A text is a string.
model.classify(1);
// @ts-expect-error Internals are not published.
model.predictor;

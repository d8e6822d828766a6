import { basename } from 'node:path';
import { DataError } from '../base/errors.js';
import { isShipped } from '../base/shipped.js';
import { load } from '../model/load.js';
import type { Model } from '../model/model.js';
import type { ModelFlags } from './options.js';

/** The model that `--model` names, with the words of each `--lexicon` laid over it. */
export async function loadModel({ model: source, lexicon: paths = [] }: ModelFlags): Promise<Model> {
  let model = await load(source);
  for (const path of paths) {
    const { readLexicon } = await import('../lexicon/read.js');
    const { scores, prefixes } = await readLexicon(path);
    if (prefixes.size > 0)
      throw new DataError(`${path}: words that end in * can be trained with, but not laid over a model`);
    try {
      model = model.withLexicon(scores);
    } catch (cause) {
      throw new DataError(`${path}: ${(cause as Error).message}`, { cause });
    }
  }
  return model;
}

/** "the default model", or "the model tickets.swm with the word list slang.txt". It gets passed around, so it names no folder. */
export function describeModel({ model = 'default', lexicon = [] }: ModelFlags): string {
  const name = isShipped(model)
    ? `the ${model} model`
    : `the model ${basename(model.replace(/^(https?:[^?#]*).*/, '$1'))}`;
  const lists = lexicon.map((path) => basename(path)).join(', ');
  return lists ? `${name} with the word list${lexicon.length > 1 ? 's' : ''} ${lists}` : name;
}

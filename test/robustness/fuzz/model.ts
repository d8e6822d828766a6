import assert from 'node:assert/strict';
import type { Random } from '../../../src/base/random.js';
import { load, loadTagger, type Model, type Tagger } from '../../../src/index.js';
import { TAGS } from '../../../src/tagger/tags.js';
import { checkResult, checkTokens, unlessRefused } from '../checks.js';
import { awkwardText } from '../texts.js';
import { alterModel } from './alter.js';

const KNOWN = "The soup wasn't lovely :) but GR8 phones went sooo badly at 9 #fail @tom zorpy blue moon. ";
const MOST_GROWTH_BYTES = 256e6;

function useModel(model: Model, random: Random): void {
  const texts = [KNOWN, KNOWN.repeat(6), awkwardText(random), 'good', ''];
  const results = texts.map((text) => model.classify(text));
  for (const result of results) checkResult(result);
  for (const text of texts) checkResult(model.classifyPhrase(text, random.below(text.length), text.length));
  const { tokens } = model.explain(KNOWN);
  checkTokens(KNOWN, tokens);
  assert.ok(tokens.every(({ weight }) => Number.isFinite(weight)));
  assert.deepEqual(model.classifyMany(texts), results);
  checkResult(model.withLexicon({ soup: 1 }).classify(KNOWN));
}

function useTagger(tagger: Tagger, random: Random): void {
  for (const text of [KNOWN.repeat(6), awkwardText(random)]) {
    const tokens = tagger.tag(text);
    checkTokens(text, tokens);
    const tags = [...tokens.map(({ tag }) => tag), ...tagger.tagTokens(tokens.map((token) => token.text))];
    assert.ok(tags.every((tag) => TAGS.includes(tag)));
  }
}

/** An altered file is refused with a `DataError`, or gives a model that answers soundly. */
export async function fuzzModel(file: Uint8Array, isTagger: boolean, random: Random): Promise<boolean> {
  const changes: string[] = [];
  const bytes = alterModel(file, random, changes);
  const decoder = random.pick(['greedy', 'viterbi'] as const);
  const before = process.memoryUsage().external;
  try {
    const model = await unlessRefused<Model | Tagger>(() => (isTagger ? loadTagger(bytes, { decoder }) : load(bytes)));
    if (model && 'tag' in model) useTagger(model, random);
    else if (model) useModel(model, random);
    assert.ok(process.memoryUsage().external - before < MOST_GROWTH_BYTES, 'it took too much memory');
    return model !== undefined;
  } catch (cause) {
    throw new Error(`with ${changes.join('; ') || 'altered bytes'}: ${(cause as Error).message}`, { cause });
  }
}

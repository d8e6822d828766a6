/** Teaches the default model's network for phrases. */
import { CLASS_COUNT, type Example, LABELS, likeliest } from '../../../src/base/labels.js';
import type { Random } from '../../../src/base/random.js';
import { compileNetwork, type NetworkParts } from '../../../src/core/network.js';
import { LearningNetwork } from '../../../src/core/network-training.js';
import { type DefaultModel, DefaultScorer } from '../../../src/recipes/default/index.js';
import { MAX_SEGMENT_TOKENS } from '../../../src/text/segments.js';
import { scan } from '../../../src/text/tokens.js';
import { fitNetwork } from '../../../src/train/recipes/default/fit.js';
import { PHRASE_SCHEDULE, phraseLessons } from '../../../src/train/recipes/default/lessons.js';
import { quantiseNetwork, restore } from '../../../src/train/recipes/default/quantise.js';
import { notHeldOut, phrases } from '../data.js';

const DRAWN_PHRASES = 30_000;
const LENGTHS = [1, 2, 2, 3, 3, 4, 5, 6, 8, 12];
/** By class: how sure of a drawn phrase the messages' network must be. */
const SURE = [0.8, 0.65, 0.8];

/**
 * People marked only phrases that hold an opinion, so runs of words are also drawn at random from `texts`, and get the
 * label that they have as messages. Most are neutral, whatever the text around them.
 */
async function drawPhrases(model: DefaultModel, texts: readonly string[], random: Random): Promise<Example[]> {
  const scorer = new DefaultScorer(await compileNetwork(), model);
  const probabilities = new Float64Array(CLASS_COUNT);
  const drawn: Example[] = [];
  while (drawn.length < DRAWN_PHRASES) {
    const text = random.pick(texts);
    const tokens = scan(text);
    const length = Math.min(random.pick(LENGTHS), tokens.count);
    if (length === 0 || tokens.count > MAX_SEGMENT_TOKENS) continue;
    const first = random.below(tokens.count - length + 1);
    scorer.score(tokens, first, first + length, probabilities);
    const label = likeliest(probabilities, 0);
    if (probabilities[label] < SURE[label]) continue;
    drawn.push({
      text,
      label: LABELS[label],
      start: tokens.startInText(first),
      end: tokens.endInText(first + length - 1),
    });
  }
  return drawn;
}

export async function learnPhrases(
  model: DefaultModel,
  texts: readonly string[],
  random: Random,
): Promise<NetworkParts> {
  const isFree = notHeldOut();
  const marked = phrases('phrases/semeval2013/train', 'phrases/semeval2013/dev').filter(({ text }) => isFree(text));
  const network = await LearningNetwork.create(restore(model.vectors));
  network.setWeights(model.message.weights);
  const examples = [...marked, ...marked, ...(await drawPhrases(model, texts, random))];
  fitNetwork(network, await phraseLessons(model, examples), { ...PHRASE_SCHEDULE, epochs: 3 }, random);
  return quantiseNetwork(network);
}

/** What each of a model's stages makes of a text, as plain data for the page to draw. */
import { LABELS } from '../../src/base/labels.js';
import { can } from '../../src/base/shipped.js';
import { type Model, tokenize } from '../../src/index.js';
import { percent } from '../format.js';
import { TAG_NAMES } from './tag-names.js';

export interface Stage {
  title: string;
  note: string;
  /** Each is a word, and then its notes. */
  chips: string[][];
}

const CLASSIFIER_NOTES: Record<string, string> = {
  default: 'A small convolutional network reads a vector for each word.',
  accurate: 'The default model answers where it is sure, and a small transformer reads the rest.',
  sentistorm: 'A support vector machine with an RBF kernel scores them.',
  sentiklue: 'A linear classifier weighs n-grams, negation, lexicon scores and character models.',
};

function tokenStage(text: string): Stage {
  const note = 'One pass finds words, emoticons, emoji, hashtags, mentions, links and numbers.';
  return { title: 'Tokenize', note, chips: tokenize(text).map((token) => [token.text, token.kind]) };
}

function decodeStage(text: string): Stage {
  const changed = tokenize(text).filter((token) => token.kind !== 'emoji' && token.normal !== token.text);
  const note = 'Entities, escapes and curly quotation marks become plain characters.';
  return { title: 'Decode', note, chips: changed.map((token) => [token.normal, `from ${token.text}`]) };
}

async function sentistormStages(model: Model, text: string): Promise<Stage[]> {
  const stages = new (await import('../../src/recipes/sentistorm/stages.js')).Stages(model.predictor);
  const tagged = stages.tag(stages.preprocess(stages.tokenize(text)));
  const features = stages.features(tagged);
  const dense = features[0] ? ` ${features[0].dense.length} values from the lexica and the tags go with them.` : '';
  return [
    {
      title: 'Preprocess',
      note: 'Slang is spelt out, stretched words shrink, and emoticons take one form.',
      chips: tagged.flatMap(({ words }) => words.map((word) => [word])),
    },
    {
      title: 'Tag',
      note: 'A maximum-entropy Markov model gives each word one of 25 tags made for tweets.',
      chips: tagged.flatMap(({ words, tags }) => tags.map((tag, at) => [words[at], `${tag} ${TAG_NAMES[tag]}`])),
    },
    {
      title: 'Weigh',
      note: `Known lemmas get TF-IDF weights.${dense}`,
      chips: features.flatMap(({ indices, values }) =>
        indices.map((index, at) => [stages.term(index), values[at].toFixed(2)]),
      ),
    },
  ];
}

/** The early stages show `opening` alone, but the last has the result of the whole text, as the verdict has. */
export async function stagesOf(model: Model, text: string, opening: string): Promise<Stage[]> {
  const { recipe } = model.info;
  const middle = can(recipe, 'stages') ? await sentistormStages(model, opening) : [decodeStage(opening)];
  const { probabilities } = model.classify(text);
  const scope = opening === text ? '' : ' This is for the whole message; the stages above show only its start.';
  const chips = LABELS.map((label) => [label, percent(probabilities[label])]);
  return [tokenStage(opening), ...middle, { title: 'Classify', note: CLASSIFIER_NOTES[recipe] + scope, chips }];
}

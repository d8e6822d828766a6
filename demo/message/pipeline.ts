import { LABELS } from '../../src/base/labels.js';
import { can, type RecipeName } from '../../src/base/shipped.js';
import { type Model, type Result, tokenize } from '../../src/index.js';
import { toResult } from '../../src/model/result.js';
import type { Stages } from '../../src/recipes/sentistorm/stages.js';
import { byId, element } from '../dom.js';
import { percent } from '../format.js';
import { chip } from '../widgets.js';
import { TAG_NAMES } from './tag-names.js';

function stage(title: string, note: string, chips: HTMLElement[]): HTMLElement {
  const output = chips.length > 0 ? chips : [chip('none')];
  const heading = element('h3', 'caption', title);
  return element('li', '', heading, element('p', 'note', note), element('ol', 'chips', ...output));
}

function tokenStage(text: string): HTMLElement {
  const chips = tokenize(text).map(({ text: written, kind }) => chip(written, kind));
  return stage('Tokenize', 'One pass finds words, emoticons, emoji, hashtags, mentions, links and numbers.', chips);
}

function resultStage(note: string, { probabilities }: Result): HTMLElement {
  const chips = LABELS.map((label) => chip(label, percent(probabilities[label])));
  return stage('Classify', note, chips);
}

function sentistormStages(stages: Stages, text: string): HTMLElement[] {
  const tagged = stages.tag(stages.preprocess(stages.tokenize(text)));
  const features = stages.features(tagged);
  const words = tagged.flatMap(({ words }) => words.map((word) => chip(word)));
  const tags = tagged.flatMap(({ words, tags }) => tags.map((tag, at) => chip(words[at], `${tag} ${TAG_NAMES[tag]}`)));
  const terms = features.flatMap(({ indices, values }) =>
    indices.map((index, at) => chip(stages.term(index), values[at].toFixed(2))),
  );
  const dense = features[0] ? ` ${features[0].dense.length} values from the lexica and the tags go with them.` : '';
  return [
    stage('Preprocess', 'Slang is spelt out, stretched words shrink, and emoticons take one form.', words),
    stage('Tag', 'A maximum-entropy Markov model gives each word one of 25 tags made for tweets.', tags),
    stage('Weigh', `Known lemmas get TF-IDF weights.${dense}`, terms),
    resultStage('A support vector machine with an RBF kernel scores them.', toResult(stages.classify(features))),
  ];
}

const ONE_PASS_NOTES: Partial<Record<RecipeName, string>> = {
  default: 'A small convolutional network reads a vector for each word.',
  sentiklue: 'A linear classifier weighs n-grams, negation, lexicon scores and character models.',
};

function decodeStage(text: string): HTMLElement {
  const changed = tokenize(text).filter((token) => token.kind !== 'emoji' && token.normal !== token.text);
  const chips = changed.map((token) => chip(token.normal, `from ${token.text}`));
  return stage('Decode', 'Entities, escapes and curly quotation marks become plain characters.', chips);
}

/** Opens a function that shows what each of the model's stages makes of a text. */
export async function openPipeline(model: Model): Promise<(text: string) => void> {
  const { recipe } = model.info;
  const show = (...stages: HTMLElement[]): void => byId('stages').replaceChildren(...stages);
  const note = ONE_PASS_NOTES[recipe] ?? 'The model scores the tokens.';
  if (!can(recipe, 'stages'))
    return (text) => show(tokenStage(text), decodeStage(text), resultStage(note, model.classify(text)));
  const stages = new (await import('../../src/recipes/sentistorm/stages.js')).Stages(model.predictor);
  return (text) => show(tokenStage(text), ...sentistormStages(stages, text));
}

/** Takes checked examples through a recipe's trainer to a model. */
import { DataError } from '../base/errors.js';
import type { Example, Label } from '../base/labels.js';
import { createModel } from '../model/load.js';
import type { Model } from '../model/model.js';
import type { Source } from '../model/provenance.js';
import { classesOf, requireTwoClasses } from './classes.js';
import { isPhrase, scorableExamples } from './examples.js';
import type { Plan } from './plan.js';

/** The classes that the model will know. */
export function checkClasses(examples: readonly Example[], base?: Model): Label[] {
  if (examples.length === 0) throw new DataError('every example is blank, so there is nothing to learn from');
  requireTwoClasses(examples, 'example');
  const labels = classesOf(examples);
  if (base) {
    const unknown = labels.find((label) => !base.info.labels.includes(label));
    if (unknown) throw new DataError(`some examples are ${unknown}, a class that the model to adapt does not have`);
    return base.info.labels;
  }
  // Each kind has a classifier of its own, which would give its one class to everything.
  requireTwoClasses(examples.filter(isPhrase), 'phrase');
  requireTwoClasses(
    examples.filter((example) => !isPhrase(example)),
    'message',
  );
  return labels;
}

function distinct(sources: Source[]): Source[] {
  return [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()];
}

/** Lays the base model's word list, if it has one, over the new model. */
export function withLexiconOf(base: Model | undefined, model: Model): Model {
  if (!base?.file.has('overlay')) return model;
  const overlay = base.file.section('overlay');
  const scores = overlay.array('scores', Float64Array);
  return model.withLexicon(new Map(overlay.strings('entries').map((entry, index) => [entry, scores[index]])));
}

/** Trains on all of the checked `examples`. */
export async function fitModel(examples: readonly Example[], plan: Plan): Promise<Model> {
  const { recipe, trainer, options, from, onProgress } = plan;
  const scorable = scorableExamples(examples, trainer.LEARNS_PHRASES);
  const labels = checkClasses(scorable, from);
  const trained = await trainer.trainScorer(scorable, { ...options, from, onProgress });
  const sources = [
    ...distinct([...(from?.info.provenance.sources ?? []), ...trained.sources]),
    { name: 'training examples', rows: examples.length },
  ];
  const provenance = { sources, seed: options.seed, settings: trained.settings };
  return withLexiconOf(from, await createModel({ recipe, labels, provenance }, trained.scorer));
}

import { DataError } from '../base/errors.js';
import { CLASS_COUNT, LABELS, type Label } from '../base/labels.js';
import { type Part, type Parts, PartsReader } from '../base/parts.js';
import { RECIPES, type RecipeName } from '../base/shipped.js';
import { createScorer as createDefaultScorer } from '../recipes/default/index.js';
import type { Recipe } from '../recipes/scorer.js';
import { Model, type ModelInfo } from './model.js';
import { readProvenance } from './provenance.js';
import { type ModelSource, openModelFile } from './source.js';

/** Any other recipe's code is fetched only when a model needs it. */
const RECIPE_MODULES: Record<RecipeName, () => Promise<Recipe>> = {
  default: async () => ({ createScorer: createDefaultScorer }),
  accurate: () => import('../recipes/accurate/index.js'),
  sentistorm: () => import('../recipes/sentistorm/index.js'),
  sentiklue: () => import('../recipes/sentiklue/index.js'),
};

/**
 * Loads a sentiment model: `'default'`, `'sentistorm'`, `'sentiklue'`, or a model file by its path, URL or bytes.
 * @throws DataError if the file is missing, cut short, damaged or of a newer format.
 */
export function load(source: ModelSource = 'default'): Promise<Model> {
  return openModelFile(source, openModel);
}

/** Makes a model from a trainer's output. It passes the same checks as a file, so it behaves as it will when reloaded. */
export function createModel(info: ModelInfo, scorer: Parts, overlay?: Part): Promise<Model> {
  const { recipe, labels, englishOnly, provenance } = info;
  return openModel(new PartsReader({ recipe, labels, englishOnly, provenance, scorer, overlay }));
}

async function openModel(file: PartsReader): Promise<Model> {
  if (file.parts.recipe === 'tagger') throw new DataError('this is a part-of-speech tagger, not a sentiment model');
  const recipe = file.choice('recipe', RECIPES);
  const labels = file.strings('labels', CLASS_COUNT) as Label[];
  file.check(labels.length > 0 && labels.every((label) => LABELS.includes(label)), 'labels', 'are not the known ones');
  const englishOnly = file.has('englishOnly') && file.flag('englishOnly');
  const info = { recipe, labels: [...labels], englishOnly, provenance: readProvenance(file) };
  const { createScorer } = await RECIPE_MODULES[recipe]();
  return new Model(info, file, await createScorer(file.section('scorer')));
}

/** What the commands that train have in common. */
import { UsageError } from '../base/errors.js';
import { can, RECIPES, type RecipeName, recipesThatCan } from '../base/shipped.js';
import { load } from '../model/load.js';
import type { Progress } from '../train/index.js';
import { inputPaths } from './io/input-paths.js';
import { clearProgress, showProgress } from './io/messages.js';
import { checkOutputName, checkOutputs } from './io/output-paths.js';
import { writeWhole } from './io/sink.js';
import type { InputFlags, LabelFlags } from './options.js';
import { FEATURE_FLAGS, type RecipeFlags, TRAINER_FLAGS } from './recipe-options.js';

export type ExperimentFlags = RecipeFlags & InputFlags & LabelFlags & { json?: boolean; out?: string; folds?: number };

/** The options for the trainer's flags and the `others` that were given. It refuses those that its recipe does not have. */
export async function trainerOptions(flags: RecipeFlags, ...others: string[]): Promise<object> {
  return {
    ...Object.fromEntries(givenFlags(flags, [...TRAINER_FLAGS, ...others]).map((name) => [name, flags[name]])),
    lexica: flags.lexicon,
    from: flags.from === undefined ? undefined : await load(flags.from),
  };
}

function givenFlags(flags: RecipeFlags, names: readonly string[]): string[] {
  // Commander sets a flag with only a --no- form to true when it is absent.
  return names.filter((name) => flags[name] !== undefined && !(name === 'shippedLexica' && flags[name] === true));
}

/** Refuses the first of the named flags that was given, rather than ignore it. */
export function refuseFlags(flags: RecipeFlags, names: readonly string[], reason: string): void {
  const [name] = givenFlags(flags, names);
  if (name === undefined) return;
  throw new UsageError(`--${flags[name] === false ? 'no-' : ''}${optionOf(name)} ${reason}`);
}

function optionOf(flag: string): string {
  return flag.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** For the commands whose recipe, unless one is named, is the default one. `others` are further flags that it lacks. */
export function refuseFeatureFlags(flags: RecipeFlags, others: readonly string[] = []): void {
  if (can((flags.recipe ?? RECIPES[0]) as RecipeName, 'featureRows')) return;
  const reason = `needs --recipe ${recipesThatCan('featureRows').join(' or ')}`;
  refuseFlags(flags, [...FEATURE_FLAGS, 'lexicon', ...others], reason);
}

/** Shows how many of a search's models are trained. */
export function onProgress({ stage, done, total }: Progress): void {
  showProgress(`${stage}: ${done} of ${total} models`, done / total);
}

/** Shows how far the training of one model is. A stage that is a single step has no bar. */
export function onTrainingProgress({ stage, done, total }: Progress): void {
  showProgress(`${stage}…`, total > 1 ? done / total : undefined, done === 0);
}

/** Prints a result as JSON or as the given tables. */
export function printResult({ json, out }: ExperimentFlags, result: object, tables: string[]): Promise<void> {
  clearProgress();
  return writeWhole(out, json ? `${JSON.stringify(result, undefined, 2)}\n` : tables.join('\n'));
}

/** The paths to read, once it is sure that no output would replace one of them or a file that a flag names. */
export function checkTrainingPaths(files: string[], flags: RecipeFlags, outKind: 'model' | 'scores'): string[] {
  const kinds = {
    out: outKind,
    report: 'page',
    heatMap: 'picture',
    exportFeatures: 'LIBSVM file',
    exportLibsvm: 'LIBSVM file',
  } as const;
  const outputs = Object.entries(kinds).map(([name, kind]) => {
    checkOutputName(`--${optionOf(name)}`, flags[name] as string | undefined, kind);
    return flags[name] as string | undefined;
  });
  const { model, from, tagger, clusters, lexicon = [], test = [] } = flags;
  const paths = inputPaths(files);
  const resources = [model, from, tagger, clusters, ...lexicon] as (string | undefined)[];
  checkOutputs(outputs, [...inputPaths([...paths, ...(test as string[])]), ...resources]);
  return paths;
}

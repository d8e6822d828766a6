/** A phrase's context is the three probabilities of its whole message. */

import { CLASS_COUNT, type Example } from '../../../base/labels.js';
import { type Parts, PartsReader } from '../../../base/parts.js';
import { openStage } from '../../../recipes/sentiklue/index.js';
import { labelsOf } from '../../examples.js';
import { foldsOf, indicesWhere } from '../../folds.js';
import { fitClassifier } from '../../learners/index.js';
import { predictRows, selectRows } from '../../learners/rows.js';
import { scanExample } from './spans.js';
import type { FittedStage } from './stage.js';

const FOLDS = 5;

export type ContextReader = (phrases: readonly Example[]) => Float64Array;

/** Gives phrases the context that they have when a model with this message stage classifies them. */
export async function openContextReader(messageStage: Parts): Promise<ContextReader> {
  const scorer = await openStage(new PartsReader(messageStage));
  return (phrases) => {
    const contexts = new Float64Array(CLASS_COUNT * phrases.length);
    for (const [index, phrase] of phrases.entries()) {
      const { tokens, first, end } = scanExample(phrase);
      scorer.score(tokens, first, end, contexts.subarray(CLASS_COUNT * index));
    }
    return contexts;
  };
}

/**
 * A classifier is too sure of the messages that it was trained on. So a phrase from one of `messages` has its entry
 * in `contexts` replaced by the answer of a classifier that was trained without that message.
 */
export async function holdOutContexts(
  contexts: Float64Array,
  phrases: readonly Example[],
  messages: readonly Example[],
  { rows, learner }: FittedStage,
): Promise<void> {
  const folds = foldsOf(messages, FOLDS, learner.seed);
  const rowOf = new Map(messages.map(({ text }, row) => [text, row]));
  const messageRows = phrases.map(({ text }) => rowOf.get(text) ?? -1);
  for (let fold = 0; fold < FOLDS; fold++) {
    const heldOut = indicesWhere(phrases.length, (index) => folds[messageRows[index]] === fold);
    const kept = indicesWhere(messages.length, (row) => folds[row] !== fold);
    if (heldOut.length === 0 || kept.length === 0) continue;
    const labels = labelsOf(kept.map((row) => messages[row]));
    const classifier = await fitClassifier(selectRows(rows, kept), labels, learner);
    const heldOutRows = heldOut.map((index) => messageRows[index]);
    const answers = await predictRows(classifier, selectRows(rows, heldOutRows));
    for (const [place, index] of heldOut.entries()) {
      contexts.set(answers.subarray(CLASS_COUNT * place, CLASS_COUNT * (place + 1)), CLASS_COUNT * index);
    }
  }
}

import { CLASS_COUNT, type Example, LABELS, type Label } from '../../../base/labels.js';
import { compileNetwork } from '../../../core/network.js';
import type { Aim } from '../../../core/network-training.js';
import type { Encoder } from '../../../recipes/default/encoder.js';
import { type DefaultModel, DefaultScorer } from '../../../recipes/default/index.js';
import { MAX_SEGMENT_TOKENS, phraseWindow } from '../../../text/segments.js';
import { scan } from '../../../text/tokens.js';
import type { Schedule } from './fit.js';

/** An encoded text and what the network should say of it. */
export interface Lesson {
  rows: number[];
  aim: Aim;
}

/** A lesson that keeps the text and the label that it was made from. */
export interface LabelledLesson extends Lesson, Pick<Example, 'text' | 'label'> {}

/** The offset of a class that a source lacks: the source then teaches nothing about that class. */
export const ABSENT = -30;
/** People disagree on labels, so no label is taken as certain. */
const SMOOTHING = 0.06;

function firstOf(rows: Int32Array, count = rows.length): number[] {
  const list = new Array<number>(count);
  for (let index = 0; index < count; index++) list[index] = rows[index];
  return list;
}

export function encodeMessage(encoder: Encoder, text: string): number[] {
  const tokens = scan(text);
  return firstOf(encoder.rows, encoder.encode(tokens, 0, Math.min(tokens.count, MAX_SEGMENT_TOKENS)));
}

/** Undefined if the phrase holds no token, or too many. */
export function encodePhrase(
  scorer: DefaultScorer,
  { text, start = 0, end = text.length }: Example,
): number[] | undefined {
  const tokens = scan(text);
  const window = phraseWindow(tokens, start, end);
  return window && firstOf(scorer.encodePhrase(tokens, window, new Float64Array(CLASS_COUNT)));
}

/**
 * The aim for each label in one source of examples. The source's class frequencies go into the offsets (logit
 * adjustment, Menon et al. 2021), so that the network itself learns the odds for equally frequent classes.
 */
export function aimsOfSource(examples: readonly Example[], weight = 1): (label: Label) => Aim {
  const shares = LABELS.map((label) => examples.filter((example) => example.label === label).length / examples.length);
  const offsets = shares.map((share) => (share > 0 ? Math.log(share) : ABSENT));
  const aims = LABELS.map((_, label) => ({
    target: shares.map((share, other) => SMOOTHING * share + (other === label ? 1 - SMOOTHING : 0)),
    offsets,
    weight,
  }));
  return (label) => aims[LABELS.indexOf(label)];
}

/** Messages that come from one source. */
export function messageLessons(encoder: Encoder, messages: readonly Example[]): LabelledLesson[] {
  const aimOf = aimsOfSource(messages);
  return messages.map(({ text, label }) => ({ text, label, rows: encodeMessage(encoder, text), aim: aimOf(label) }));
}

/** Phrases share the messages' word vectors, and leave them as they are. */
export const PHRASE_SCHEDULE: Schedule = {
  epochs: 6,
  batchSize: 16,
  weightRate: 0.002,
  vectorRate: 0,
  ngramRate: 0.15,
};

/** Each phrase after the row for its message's score under `model`. */
export async function phraseLessons(model: DefaultModel, phrases: readonly Example[]): Promise<LabelledLesson[]> {
  const scorer = new DefaultScorer(await compileNetwork(), model);
  const aimOf = aimsOfSource(phrases);
  return phrases.flatMap((phrase) => {
    const rows = encodePhrase(scorer, phrase);
    if (!rows) return [];
    // Marked phrases are seldom neutral, and the probabilities are left to say so.
    const { text, label } = phrase;
    const aim = aimOf(label);
    const offsets = aim.offsets.map((offset) => (offset === ABSENT ? ABSENT : 0));
    return [{ text, label, rows, aim: { ...aim, offsets } }];
  });
}

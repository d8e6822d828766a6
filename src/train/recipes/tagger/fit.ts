import { ROLE_COUNT, TAG_COUNT } from '#generated/wasm/memm';
import { ROW_LANES as FITTED_ROW_LANES } from '#generated/wasm/train/memm';
import { type Features, Memm } from '../../../core/memm.js';
import { fitMemm, type MemmProblem, type MemmSettings } from '../../../core/memm-fit.js';
import {
  type Dictionary,
  LARGEST_SCALE,
  type MemmParts,
  type MemmWeights,
  type WordList,
} from '../../../core/memm-parts.js';
import { TAGS } from '../../../tagger/tags.js';
import { STAND_INS, settled, wordOf } from '../../../text/lone-word.js';
import { keptSpellings, type Privacy, type PrivacyOptions, privacyOf } from '../frequencies.js';
import { lowerAscii, numberOf, wordListOf } from './dictionary.js';
import type { TaggedSentence } from './sentences.js';

const OWN = 0;
const AS_PREVIOUS = 1;
const AS_NEXT = 2;
const START = TAG_COUNT;
/** The first rows, and the first lists, are the transitions: one for each previous tag and one for the start. */
const TRANSITION_COUNT = TAG_COUNT + 1;
const LARGEST_WEIGHT = 127;
/** A finer step tags no better, and makes a larger file. */
const SMALLEST_SCALE = 1 / 32;

/** The corpus's words that may be kept. Links and words with an `@` never are, so that a model names no account or address. */
function vocabularyOf(sentences: readonly TaggedSentence[], privacy: Privacy): WordList {
  const decoder = new TextDecoder();
  const spellingOf = (token: string): string => {
    const { view, start, length } = settled(wordOf(token));
    return lowerAscii(decoder.decode(new Uint8Array(view.buffer, start, length)));
  };
  const messages = sentences.map(({ tokens }) => ({ text: tokens.join(' '), tokens }));
  const spellings = keptSpellings(messages, ({ tokens }) => tokens.map(spellingOf), privacy);
  const words = [...spellings.keys()].filter((word) => !/\n|.@|@\w/.test(word));
  return wordListOf([...new Set([...STAND_INS.values(), ...words])].sort());
}

/** Turns sentences into examples. Each distinct word has a list of rows for each role. */
class ProblemBuilder {
  /** By `key * ROLE_COUNT + role`, each row's number among those after the transitions. */
  readonly featureRows = new Map<number, number>();
  private readonly rows = Array.from({ length: TRANSITION_COUNT }, (_, row) => row);
  private readonly offsets = [...this.rows, TRANSITION_COUNT];
  private readonly examples: number[] = [];
  private readonly firstLists = new Map<string, number>();
  private readonly boundary: number;

  /** @param memm lists the features; its weights do not matter. */
  constructor(private readonly memm: Memm) {
    this.boundary = this.addLists(memm.features());
  }

  add({ tokens, tags }: TaggedSentence): void {
    const lists = [this.boundary, ...tokens.map((token) => this.firstListOf(token)), this.boundary];
    let previous = START;
    for (let index = 0; index < tokens.length; index++) {
      const tag = TAGS.indexOf(tags[index]);
      this.examples.push(lists[index] + AS_PREVIOUS, lists[index + 1] + OWN, lists[index + 2] + AS_NEXT, previous, tag);
      previous = tag;
    }
  }

  build(): MemmProblem {
    return {
      rowCount: TRANSITION_COUNT + this.featureRows.size,
      offsets: Int32Array.from(this.offsets),
      rows: Int32Array.from(this.rows),
      examples: Int32Array.from(this.examples),
    };
  }

  private firstListOf(token: string): number {
    const known = this.firstLists.get(token);
    if (known !== undefined) return known;
    const first = this.addLists(this.memm.features(settled(wordOf(token))));
    this.firstLists.set(token, first);
    return first;
  }

  private addLists({ keys, wide }: Features): number {
    const first = this.offsets.length - 1;
    for (let role = 0; role < ROLE_COUNT; role++) {
      for (const key of role === OWN ? keys : keys.slice(0, wide)) {
        this.rows.push(TRANSITION_COUNT + numberOf(this.featureRows, key * ROLE_COUNT + role));
      }
      this.offsets.push(this.rows.length);
    }
    return first;
  }
}

/** Rounds the weights to 8 bits, and keeps those that are not 0. */
function quantise(fitted: Float32Array, featureRows: ReadonlyMap<number, number>): MemmWeights {
  const largest = fitted.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  const scale = Math.min(Math.max(largest / LARGEST_WEIGHT, SMALLEST_SCALE), LARGEST_SCALE);
  const weightAt = (row: number, tag: number): number =>
    Math.min(Math.max(Math.round(fitted[row * FITTED_ROW_LANES + tag] / scale), -LARGEST_WEIGHT), LARGEST_WEIGHT);

  const sizes = new Map<number, number>();
  const columns: number[] = [];
  const values: number[] = [];
  for (const [keyAndRole, row] of [...featureRows].sort(([first], [second]) => first - second)) {
    const key = Math.floor(keyAndRole / ROLE_COUNT);
    for (let tag = 0; tag < TAG_COUNT; tag++) {
      const weight = weightAt(TRANSITION_COUNT + row, tag);
      if (weight === 0) continue;
      sizes.set(key, (sizes.get(key) ?? 0) + 1);
      columns.push((keyAndRole % ROLE_COUNT) * TAG_COUNT + tag);
      values.push(weight);
    }
  }
  return {
    keys: Int32Array.from(sizes.keys()),
    sizes: Uint8Array.from(sizes.values()),
    columns: Uint8Array.from(columns),
    values: Int8Array.from(values),
    transitions: Int8Array.from({ length: TRANSITION_COUNT * TAG_COUNT }, (_, cell) =>
      weightAt(Math.floor(cell / TAG_COUNT), cell % TAG_COUNT),
    ),
    scale,
  };
}

/** Learns a tagger's parts from checked sentences and a dictionary. */
export async function fitTagger(
  sentences: readonly TaggedSentence[],
  dictionary: Dictionary,
  settings: MemmSettings & PrivacyOptions,
  onEpoch?: () => void,
): Promise<MemmParts> {
  const noWeights = quantise(new Float32Array(TRANSITION_COUNT * FITTED_ROW_LANES), new Map());
  const untrained = { dictionary, vocabulary: vocabularyOf(sentences, privacyOf(settings)), weights: noWeights };
  const builder = new ProblemBuilder(await Memm.open(untrained, { lexemes: 0, longest: 0 }));
  for (const sentence of sentences) builder.add(sentence);
  return { ...untrained, weights: quantise(await fitMemm(builder.build(), settings, onEpoch), builder.featureRows) };
}

import { type Parts, PartsReader } from '../../base/parts.js';
import { LARGEST_SCALE, type MemmWeights, MOST_WORD_FEATURES, ROLE_COUNT, TAG_COUNT } from '../../core/memm.js';
import { FITTED_ROW_LANES, fitMemm, type MemmProblem, type MemmSettings } from '../../core/memm-fit.js';
import { BOUNDARY_KEY, concernsNeighbours, FeatureExtractor } from '../../tagger/features.js';
import { Spelling, STAND_INS } from '../../tagger/spelling.js';
import { TAGS } from '../../tagger/tags.js';
import { AT, NEWLINE } from '../../text/ascii.js';
import { WordTable } from '../../text/word-table.js';
import { numberOf } from './dictionary.js';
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

/** The corpus's words, packed. Mentions and addresses are left out, so a model holds none. */
function vocabularyOf(sentences: readonly TaggedSentence[]): Uint8Array {
  const vocabulary = new WordTable({ ignoreCase: true });
  for (const standIn of STAND_INS.values()) vocabulary.addWord(standIn);
  const word = new Spelling();
  for (const token of new Set(sentences.flatMap(({ tokens }) => tokens))) {
    const { bytes, view, length } = word.read(token);
    const spelt = bytes.subarray(0, length);
    const isAddress = length > 1 && spelt.includes(AT);
    if (!STAND_INS.has(word.kind()) && !spelt.includes(NEWLINE) && !isAddress) vocabulary.add(view, 0, length);
  }
  return vocabulary.pack();
}

/** Turns sentences into examples. Each distinct word has a list of rows for each role. */
class ProblemBuilder {
  /** By `key * ROLE_COUNT + role`, each row's number among those after the transitions. */
  readonly featureRows = new Map<number, number>();
  private readonly rows = Array.from({ length: TRANSITION_COUNT }, (_, row) => row);
  private readonly offsets = [...this.rows, TRANSITION_COUNT];
  private readonly examples: number[] = [];
  private readonly firstLists = new Map<string, number>();
  private readonly keys = new Int32Array(MOST_WORD_FEATURES);
  private readonly spelling = new Spelling();
  private readonly features: FeatureExtractor;
  private readonly boundary = this.addLists([BOUNDARY_KEY]);

  constructor(resources: Parts) {
    this.features = new FeatureExtractor(new PartsReader(resources), this.keys);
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
    const first = this.addLists([...this.keys.subarray(0, this.features.extract(this.spelling.read(token)))]);
    this.firstLists.set(token, first);
    return first;
  }

  private addLists(keys: readonly number[]): number {
    const first = this.offsets.length - 1;
    for (let role = 0; role < ROLE_COUNT; role++) {
      for (const key of role === OWN ? keys : keys.filter(concernsNeighbours)) {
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

/** Learns a tagger's parts from checked sentences and a dictionary's parts. */
export async function fitTagger(
  sentences: readonly TaggedSentence[],
  dictionary: Parts,
  settings: MemmSettings,
): Promise<Parts> {
  const resources = { dictionary, vocabulary: vocabularyOf(sentences) };
  const builder = new ProblemBuilder(resources);
  for (const sentence of sentences) builder.add(sentence);
  return { ...resources, weights: quantise(await fitMemm(builder.build(), settings), builder.featureRows) };
}

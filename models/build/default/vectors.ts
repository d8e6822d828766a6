/** The word vectors that training starts from: what word lists, the teacher and GloVe say of each word. */

import { FIRST_GUESS_ROW, FIRST_WORD_ROW, GUESS_ROWS, NO_GUESS_ROW } from '#generated/wasm/network';
import { DIMENSIONS } from '../../../src/core/network.js';
import type { Vocabulary } from '../../../src/recipes/default/vocabulary.js';
import { WordTable } from '../../../src/text/words/word-table.js';
import { GLOVE_DIMENSIONS, type Glove } from './glove.js';
import { AFINN, EMOJI, EMOTICONS, TWITTER_PMI, VADER } from './word-lists.js';
import type { WordOdds } from './word-odds.js';

const OPINIONS = 6;
const GLOVE_SCALE = 3;
const SAMPLE_WORDS = 12_000;
const POWER_STEPS = 40;

function opinionsOf(word: string, wordOdds: WordOdds): number[] {
  const face = (EMOJI.get(word) ?? EMOTICONS.get(word) ?? EMOTICONS.get(word.toUpperCase()) ?? 0) / 3;
  const afinn = AFINN.get(word) ?? face;
  const vader = VADER.get(word) ?? face;
  const [positive, negative] = wordOdds.of(word) ?? [0, 0];
  const strength = Math.max(Math.abs(afinn), Math.abs(vader));
  return [
    afinn,
    vader,
    wordOdds.score(word) || face,
    (positive + negative) / 4,
    TWITTER_PMI.get(word) ?? face,
    strength,
  ];
}

function dot(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index] * right[index];
  return sum;
}

/** The mean of the vectors and their first principal axes, by power iteration. */
function principalAxes(vectors: Float32Array[], count: number): { mean: number[]; axes: number[][] } {
  const dimensions = [...Array(GLOVE_DIMENSIONS).keys()];
  const mean = dimensions.map((index) => vectors.reduce((sum, vector) => sum + vector[index], 0) / vectors.length);
  const columns = dimensions.map((index) => Float32Array.from(vectors, (vector) => vector[index] - mean[index]));
  let scatter = columns.map((left) => columns.map((right) => dot(left, right)));
  const axes: number[][] = [];
  while (axes.length < count) {
    let axis = dimensions.map((index) => Math.cos(index + axes.length));
    let variance = 0;
    for (let step = 0; step < POWER_STEPS; step++) {
      const image = scatter.map((row) => dot(row, axis));
      variance = Math.hypot(...image);
      axis = image.map((value) => value / variance);
    }
    scatter = scatter.map((row, index) => row.map((value, other) => value - variance * axis[index] * axis[other]));
    axes.push(axis);
  }
  return { mean, axes };
}

export function startingVectors(vocabulary: Vocabulary, glove: Glove, wordOdds: WordOdds): Float32Array {
  const table = WordTable.unpack(vocabulary.words);
  const words = Array.from({ length: table.size }, (_, id) => table.word(id));
  const sample = words.slice(0, SAMPLE_WORDS).flatMap((word) => glove.vectorOf(word) ?? []);
  const { mean, axes } = principalAxes(sample, DIMENSIONS - OPINIONS);
  const centres = axes.map((axis) => dot(axis, mean));

  const vectors = new Float32Array(vocabulary.rowCount * DIMENSIONS);
  for (const [id, word] of words.entries()) {
    if (vocabulary.rows[id] < FIRST_WORD_ROW) continue;
    const start = vocabulary.rows[id] * DIMENSIONS;
    const bare = word.replace(/^#(?=.)/, '');
    const meaning = glove.vectorOf(bare) ?? glove.vectorOf(bare.replace(/'s$|'/, ''));
    if (vocabulary.rows[id] >= vocabulary.fixedRows) vectors.set(opinionsOf(bare, wordOdds), start);
    if (meaning)
      vectors.set(
        axes.map((axis, index) => GLOVE_SCALE * (dot(axis, meaning) - centres[index])),
        start + OPINIONS,
      );
  }
  for (let row = FIRST_GUESS_ROW; row < FIRST_GUESS_ROW + GUESS_ROWS; row++) {
    vectors.fill((row - NO_GUESS_ROW) / GUESS_ROWS, row * DIMENSIONS, row * DIMENSIONS + 3);
  }
  return vectors;
}

/** Texts and labels as the numbers that train.py reads. */
import { writeFileSync } from 'node:fs';
import { PartsReader } from '../../src/base/parts.js';
import type { Aim } from '../../src/core/network-training.js';
import { PieceReader } from '../../src/recipes/accurate/piece-reader.js';
import { WordPieces } from '../../src/recipes/accurate/word-pieces.js';
import { segmentsOf } from '../../src/text/segments.js';
import { scan } from '../../src/text/tokens.js';
import { FOLDER, readVocabulary } from './files.js';

/** A stretch of a text, what should be said of it as a target, and how likely it is to be a thing that people judge. */
export interface Mark {
  start: number;
  end: number;
  aim: Aim;
  thing: number;
}

export interface Teaching {
  text: string;
  aim?: Aim;
  marks?: Mark[];
  /** The weight of the lesson that all else in the text is no thing. */
  thingWeight?: number;
}

export interface Lesson extends Omit<Teaching, 'text'> {
  set: string;
  /** The rows of each segment's pieces. The marks count pieces of the first. */
  segments: number[][];
}

const vocabulary = readVocabulary();
const reader = new PieceReader(new WordPieces(new PartsReader(vocabulary.parts), vocabulary.rowCount));

export function toLesson(set: string, { text, marks = [], ...rest }: Teaching): Lesson {
  const tokens = scan(text);
  const lesson: Lesson = { set, ...rest, segments: [] };
  for (const { first, end } of segmentsOf(tokens)) {
    lesson.segments.push([...reader.rows.subarray(0, reader.read(tokens, first, end))]);
    lesson.marks ??= marks.flatMap((mark) => {
      let from = 0;
      while (from < end && tokens.endInText(from) <= mark.start) from++;
      let to = from;
      while (to < end && tokens.startInText(to) < mark.end) to++;
      return from < to ? [{ ...mark, start: reader.offsets[from], end: reader.offsets[to] }] : [];
    });
  }
  return lesson;
}

export function writeLessons(name: string, lessons: Lesson[]): void {
  const short = (_: string, value: unknown): unknown => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
  writeFileSync(`${FOLDER}/${name}.jsonl`, lessons.map((lesson) => `${JSON.stringify(lesson, short)}\n`).join(''));
}

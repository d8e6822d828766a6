/** Finds and reads the corpora, which are not part of this repository. docs/models.md describes the folder. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { DataError } from '../../src/base/errors.js';
import { type Example, LABELS, type Label } from '../../src/base/labels.js';
import { phraseOf } from '../../src/records/phrases.js';

export const DATA = process.env.SENTIWASM_DATA ?? '../shared/data';
const CACHE = '.cache/models';

export const hasData = existsSync(join(DATA, 'messages'));

/** The sets that the default model's settings were chosen on. */
export const DEVELOPMENT_SETS = [
  'messages/semeval2016/devtest',
  'messages/goemotions/dev',
  'evaluation-only/mozetic',
  'evaluation-only/brands',
  'evaluation-only/tweets-2009',
];

const HELD_OUT = [
  ...DEVELOPMENT_SETS,
  ...['semeval2013/test', 'semeval2013/test-sms', 'semeval2017/test', 'goemotions/test'].map(
    (name) => `messages/${name}`,
  ),
  ...['livejournal2014', 'twitter2014', 'twitter2014sarcasm'].map((name) => `messages/semeval2014/test-${name}`),
  ...['reviews/seats', 'targets/laptops', 'targets/restaurants'].map((name) => `evaluation-only/${name}`),
  ...['reviews/cebab', 'reviews/imdb-pairs', 'targets/mams', 'targets/newsmtsc'].flatMap((name) => [
    `${name}/dev`,
    `${name}/test`,
  ]),
  'targets/semeval2016/dev',
];

export function dataPath(name: string): string {
  const path = join(DATA, name);
  if (!existsSync(path)) throw new DataError(`${path} is missing: set SENTIWASM_DATA to the folder of corpora`);
  return path;
}

/** The lines of a file that are not empty. */
export function linesOf(path: string): string[] {
  return readFileSync(path, 'utf8').split(/\r?\n/).filter(Boolean);
}

function rowsOf(name: string): string[][] {
  const [, ...lines] = linesOf(dataPath(`${name}.tsv`));
  return lines.map((line) => line.split('\t'));
}

/** Reads sets such as `messages/semeval2013/train` or `evaluation-only/brands`. */
export function messages(...names: string[]): Example[] {
  return names.flatMap(rowsOf).map(([, label, text]) => ({ text, label: label as Label }));
}

/** Reads sets such as `phrases/semeval2013/train`, turning their word positions into offsets. */
export function phrases(...names: string[]): Example[] {
  return names.flatMap(rowsOf).map(([, firstWord, lastWord, label, text]) => ({
    text,
    label: label as Label,
    ...phraseOf(text, firstWord, lastWord),
  }));
}

/** Reads sets such as `targets/mams/train`. A text recurs for each of its targets. */
export function targets(...names: string[]): Required<Example>[] {
  return names
    .flatMap(rowsOf)
    .map(([, label, start, end, , text]) => ({ text, label: label as Label, start: Number(start), end: Number(end) }));
}

/** Reads sets such as `reviews/cebab/train`. Three stars are neutral; a set without stars gets 1 or 5. */
export function reviews(...names: string[]): (Example & { stars: number })[] {
  return names.flatMap(rowsOf).map(([, rating, text]) => {
    const stars = Number(rating) || (rating === 'positive' ? 5 : 1);
    return { text, stars, label: LABELS[1 - Math.sign(stars - 3)] };
  });
}

/** The names of the unlabelled collections, such as `sentiment140-positive`. */
export function unlabelledNames(): string[] {
  return readdirSync(dataPath('unlabelled'))
    .map((file) => file.replace('.txt.gz', ''))
    .sort();
}

function textsOf(name: string): string[] {
  const packed = readFileSync(dataPath(`${name}.txt.gz`));
  return gunzipSync(packed).toString().split('\n').filter(Boolean);
}

export function unlabelled(names = unlabelledNames()): string[] {
  return names.flatMap((name) => textsOf(`unlabelled/${name}`));
}

export function unlabelledReviews(): string[] {
  return ['oats', 'steam', 'subjqa'].flatMap((name) => textsOf(`reviews/unlabelled/${name}`));
}

/** Tweets in a language such as `german`. */
export function inLanguage(language: string): string[] {
  return textsOf(`other-languages/${language}`);
}

function fingerprint(text: string): string {
  return text.toLowerCase().replace(/https?:\S+|@\w+|\\u....|&\w+;|<br \/>|[^a-z\d]/g, '');
}

/** A test for texts that are in no test or development set. */
export function notHeldOut(): (text: string) => boolean {
  const heldOut = new Set(HELD_OUT.flatMap(rowsOf).map((row) => fingerprint(row[row.length - 1])));
  return (text) => !heldOut.has(fingerprint(text));
}

/** Installs a package of data that only a build needs, and returns its folder. */
export function fetchPackage(name: string, version: string): string {
  const prefix = resolve('.cache', name);
  const folder = join(prefix, 'node_modules', name);
  if (!existsSync(folder)) {
    execFileSync('npm', ['install', '--no-save', '--ignore-scripts', '--prefix', prefix, `${name}@${version}`]);
  }
  return folder;
}

/** Keeps a slow step's output between runs. Delete `.cache/` to redo it. */
export async function cached(name: string, make: () => Uint8Array | Promise<Uint8Array>): Promise<Uint8Array> {
  const path = join(CACHE, name);
  if (!existsSync(path)) {
    const bytes = await make();
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(path, bytes);
  }
  return new Uint8Array(readFileSync(path));
}

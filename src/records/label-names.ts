import { UsageError } from '../base/errors.js';
import { LABELS, type Label } from '../base/labels.js';
import { quoted } from './faults.js';

/** What each spelling of a label means. The keys come from `spellingKey`. */
export type LabelCodes = ReadonlyMap<string, Label>;

const WORDS: LabelCodes = new Map([
  ...LABELS.flatMap((label): [string, Label][] => [
    [label, label],
    [label.slice(0, 3), label],
  ]),
  ['objective', 'neutral'],
  ['objective-or-neutral', 'neutral'],
]);
const SIGNS: LabelCodes = new Map([
  ['-1', 'negative'],
  ['0', 'neutral'],
  ['1', 'positive'],
]);
/** The usual ranges of codes, likeliest first. */
const SCALES = ['0-1', '1-2', '0-2', '1-3', '1-5', '0-4', '0-10'].map((scale) => scale.split('-').map(Number));
const NUMBER = /^[+-]?\d+([.,]0+)?$/;

/** Lower case, with no padding or full stop; a whole number in one form, so that "+1", "1.0" and "1" are the same code. */
export function spellingKey(spelling: string): string {
  const key = spelling.normalize('NFKC').trim().toLowerCase().replace('\u2212', '-').replace(/\.$/, '');
  return NUMBER.test(key) ? String(Number.parseInt(key, 10)) : key;
}

export function isLabelWord(spelling: string): boolean {
  return WORDS.has(spellingKey(spelling));
}

export function isNumberCode(key: string): boolean {
  return NUMBER.test(key);
}

/** Reads `--labels`: "0=negative,4=positive", or "negative,neutral,positive" for the codes 0, 1 and 2. */
export function parseLabelCodes(list: string): LabelCodes {
  const codes = new Map<string, Label>();
  for (const [index, item] of list.split(',').entries()) {
    const equals = item.lastIndexOf('=');
    const label = WORDS.get(spellingKey(item.slice(equals + 1)));
    const code = equals < 0 ? String(index) : spellingKey(item.slice(0, equals));
    if (!label || code === '') {
      throw new UsageError(
        `--labels takes pairs such as 0=negative,2=neutral,4=positive, and ${quoted(item)} is not one`,
      );
    }
    if (codes.has(code)) throw new UsageError(`--labels gives ${quoted(code)} twice`);
    codes.set(code, label);
  }
  return codes;
}

/**
 * What the spellings in a set of files mean. Numbers are read as signs only if they are -1, 0 and 1 and include -1:
 * a 0 among 0 and 1 alone could be negative or neutral.
 */
export function labelMeanings(keys: ReadonlySet<string>, given?: LabelCodes): LabelCodes {
  if (given) return new Map([...WORDS, ...given]);
  const areSigns = keys.has('-1') && [...keys].every((key) => !isNumberCode(key) || SIGNS.has(key));
  return areSigns ? new Map([...WORDS, ...SIGNS]) : WORDS;
}

/** A likely `--labels` for the sorted codes, to start from. A file may use only a part of its scale. */
export function suggestLabelCodes(codes: number[]): string {
  const [least, most] = [codes[0], codes[codes.length - 1]];
  const [low, high] = SCALES.find((scale) => scale[0] <= least && most <= scale[1]) ?? [least, most];
  const middle = least < 0 ? 0 : (low + high) / 2;
  return codes
    .map((code) => `${code}=${code === middle ? 'neutral' : code < middle ? 'negative' : 'positive'}`)
    .join(',');
}

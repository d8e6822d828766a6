import { DataError, describeType } from '../base/errors.js';
import { type Example, LABELS } from '../base/labels.js';
import { MAX_TEXT_LENGTH } from '../text/limits.js';
import { scanner } from '../text/scanner.js';
import { MAX_SEGMENT_TOKENS, phraseWindow, segmentEnd } from '../text/segments.js';
import { quote } from './option-rules.js';

export type PhraseExample = Required<Example>;

export function isPhrase(example: Example): example is PhraseExample {
  return example.start !== undefined;
}

function faultOf(example: Example): string | undefined {
  if (describeType(example) !== 'object') return `must be an object with a text and a label, not ${quote(example)}`;
  const { text, label, start, end } = example;
  if (typeof text !== 'string') return `has a text that is ${describeType(text)}, not a string`;
  if (text.length > MAX_TEXT_LENGTH) return `has a text of ${text.length} characters; the limit is ${MAX_TEXT_LENGTH}`;
  if (!LABELS.includes(label)) return `has the label ${quote(label)}, which is none of ${LABELS.join(', ')}`;
  if (start === undefined && end === undefined) return undefined;
  const [from, to] = [start, end].map((offset) => (Number.isInteger(offset) ? (offset as number) : Number.NaN));
  if (from >= 0 && from <= to && to <= text.length) return undefined;
  return `has a phrase from ${quote(start)} to ${quote(end)}, which does not lie in its ${text.length} characters`;
}

/** The examples as a list. `name` is what an error calls them. */
export function checkExamples(examples: Iterable<Example>, name = 'examples'): Example[] {
  if (typeof examples !== 'object' || typeof examples?.[Symbol.iterator] !== 'function') {
    throw new TypeError(`${name} must be a list of { text, label }, not ${describeType(examples)}`);
  }
  const list = [...examples];
  if (list.length === 0) throw new DataError(`there are no ${name}`);
  for (const [index, example] of list.entries()) {
    const fault = faultOf(example);
    if (fault) throw new DataError(`${name}[${index}] ${fault}`);
  }
  return list;
}

function segmentsOf({ text, label }: Example): Example[] {
  const segments: Example[] = [];
  for (let first = 0; first < scanner.count; ) {
    const end = segmentEnd(first);
    segments.push({ text: text.slice(scanner.startInText(first), scanner.endInText(end - 1)), label });
    first = end;
  }
  return segments;
}

function hasWindow(text: string, start: number, end: number): boolean {
  scanner.scan(text);
  return phraseWindow(start, end) !== undefined;
}

/** An example as a scorer meets it: nothing if it is blank, and its segments if it is long. */
export function scorableParts(example: Example, learnsPhrases: boolean): Example[] {
  if (isPhrase(example)) {
    const { text, label, start, end } = example;
    if (learnsPhrases && hasWindow(text, start, end)) return [example];
    const slices = scorableParts({ text: text.slice(start, end), label }, learnsPhrases);
    return learnsPhrases ? slices.map((slice) => ({ ...slice, start: 0, end: slice.text.length })) : slices;
  }
  const { count } = scanner.scan(example.text);
  return count > 0 && count <= MAX_SEGMENT_TOKENS ? [example] : segmentsOf(example);
}

export function scorableExamples(examples: readonly Example[], learnsPhrases: boolean): Example[] {
  return examples.flatMap((example) => scorableParts(example, learnsPhrases));
}

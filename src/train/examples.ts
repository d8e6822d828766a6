/** Checks a caller's examples, and cuts them as a scorer meets them. */
import { DataError, describeType } from '../base/errors.js';
import { CLASS_COUNT, type Example, LABELS, type Label } from '../base/labels.js';
import { MAX_TEXT_LENGTH } from '../text/limits.js';
import { phraseWindow, segmentsOf } from '../text/segments.js';
import { scan } from '../text/tokens.js';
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

/** Checked copies, so that reading them runs none of the caller's code. `name` is what an error calls them. */
export function checkExamples(examples: Iterable<Example>, name = 'examples'): Example[] {
  if (typeof examples !== 'object' || typeof examples?.[Symbol.iterator] !== 'function') {
    throw new TypeError(`${name} must be a list of { text, label }, not ${describeType(examples)}`);
  }
  const list = [...examples];
  if (list.length === 0) throw new DataError(`there are no ${name}`);
  return list.map((given, index) => {
    const example =
      describeType(given) === 'object'
        ? { text: given.text, label: given.label, start: given.start, end: given.end }
        : given;
    const fault = faultOf(example);
    if (fault) throw new DataError(`${name}[${index}] ${fault}`);
    return example;
  });
}

/** An example that was cut from a longer one. */
interface Cut extends Example {
  message?: string;
}

/** The text that an example was given with. */
export function messageOf({ text, message = text }: Pick<Cut, 'text' | 'message'>): string {
  return message;
}

/** An example as a scorer meets it: nothing if it is blank, and its segments if it is long. */
export function scorableParts(example: Cut, learnsPhrases: boolean): Cut[] {
  const { text, label } = example;
  const message = messageOf(example);
  if (isPhrase(example)) {
    const { start, end } = example;
    if (learnsPhrases && phraseWindow(scan(text), start, end)) return [example];
    const slices = scorableParts({ text: text.slice(start, end), label, message }, learnsPhrases);
    return learnsPhrases ? slices.map((slice) => ({ ...slice, start: 0, end: slice.text.length })) : slices;
  }
  const tokens = scan(text);
  const segments = segmentsOf(tokens);
  if (segments.length === 1) return [example];
  // A slice may cut a link and so show its address, which is more tokens. So each is measured again.
  return segments
    .map(({ first, end }) => text.slice(tokens.startInText(first), tokens.endInText(end - 1)))
    .flatMap((slice) => scorableParts({ text: slice, label, message }, false));
}

export function scorableExamples(examples: readonly Example[], learnsPhrases: boolean): Example[] {
  return examples.flatMap((example) => scorableParts(example, learnsPhrases));
}

/** The examples' labels as indices of `LABELS`. */
export function labelsOf(examples: readonly Example[]): Uint8Array {
  return new Uint8Array(examples.map(({ label }) => LABELS.indexOf(label)));
}

export function classSizes(labels: Iterable<number>): number[] {
  const sizes = new Array<number>(CLASS_COUNT).fill(0);
  for (const label of labels) sizes[label]++;
  return sizes;
}

/** The classes that occur. */
export function classesOf(examples: readonly Pick<Example, 'label'>[]): Label[] {
  return LABELS.filter((label) => examples.some((example) => example.label === label));
}

export function requireTwoClasses(examples: readonly Example[], kind: string): void {
  const labels = classesOf(examples);
  if (labels.length !== 1) return;
  throw new DataError(`every ${kind} that is not blank is ${labels[0]}: training needs at least two classes`);
}

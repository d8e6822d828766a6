/** Reads what the trainers and scorers take. */
import { DataError } from '../../base/errors.js';
import { LABELS } from '../../base/labels.js';
import { decodeWhole } from '../../records/bytes/decode.js';
import { ExampleReader, type PlacedExample } from '../../records/examples.js';
import { parseLabelCodes } from '../../records/label-names.js';
import { counted, grouped } from '../../report/numbers.js';
import { Tally } from '../../report/summary.js';
import { parseConll, type TaggedSentence } from '../../train/index.js';
import type { InputFlags, LabelFlags } from '../options.js';
import { openBytes, openInput, reportBadRecord } from './input.js';
import { nameOf } from './input-paths.js';
import { inform, tell } from './messages.js';

/** `leftOut` tells of the rows that gave no example. */
export async function readExamples(
  paths: string[],
  flags: InputFlags & LabelFlags,
): Promise<{ examples: PlacedExample[]; leftOut: string[] }> {
  const codes = flags.labels === undefined ? undefined : parseLabelCodes(flags.labels);
  const tally = new Tally();
  const onFault = (fault: string): void => {
    reportBadRecord(fault, flags);
    tally.skippedCount++;
  };
  const reader = new ExampleReader(onFault, codes);
  for (const path of paths) await reader.read(await openInput(path, { ...flags, labelled: true }));
  const examples = reader.finish();
  if (examples.length === 0) throw new DataError(`${paths.map(nameOf).join(', ')}: no row has both a text and a label`);
  const sizes = LABELS.map(
    (label) => `${grouped(examples.filter((example) => example.label === label).length)} ${label}`,
  );
  tally.blankCount = reader.blankCount;
  const empty = reader.emptyCount > 0 ? [`left out ${counted(reader.emptyCount, 'row')} with no text`] : [];
  const leftOut = [...empty, ...tally.exceptions];
  (empty.length > 0 ? tell : inform)(
    [`${counted(examples.length, 'example')}: ${sizes.join(', ')}`, ...leftOut].join('; '),
  );
  return { examples, leftOut };
}

export function readText(path: string, encoding?: string): Promise<string> {
  return decodeWhole(openBytes(path).chunks, nameOf(path), encoding);
}

export async function readSentences(paths: string[], { encoding }: InputFlags): Promise<TaggedSentence[]> {
  const files: TaggedSentence[][] = [];
  for (const path of paths) files.push(parseConll(await readText(path, encoding), nameOf(path)));
  return files.flat();
}

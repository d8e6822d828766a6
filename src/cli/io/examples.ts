/** Reads what the trainers and scorers take. */
import { DataError } from '../../base/errors.js';
import { LABELS } from '../../base/labels.js';
import { decodeWhole } from '../../records/bytes/decode.js';
import { ExampleReader, type PlacedExample } from '../../records/examples.js';
import { parseLabelCodes } from '../../records/label-names.js';
import { counted, grouped } from '../../report/numbers.js';
import { parseConll, type TaggedSentence } from '../../train/index.js';
import type { InputFlags, LabelFlags } from '../options.js';
import { openBytes, openInput, reportBadRecord } from './input.js';
import { nameOf } from './input-paths.js';
import { inform } from './messages.js';

export async function readExamples(paths: string[], flags: InputFlags & LabelFlags): Promise<PlacedExample[]> {
  const codes = flags.labels === undefined ? undefined : parseLabelCodes(flags.labels);
  const reader = new ExampleReader((fault) => reportBadRecord(fault, flags), codes);
  for (const path of paths) await reader.read(await openInput(path, { ...flags, labelled: true }));
  const examples = reader.finish();
  if (examples.length === 0) throw new DataError(`${paths.map(nameOf).join(', ')}: no row has both a text and a label`);
  const sizes = LABELS.map(
    (label) => `${grouped(examples.filter((example) => example.label === label).length)} ${label}`,
  );
  const leftOut = reader.emptyCount > 0 ? `; left out ${counted(reader.emptyCount, 'row')} with no text` : '';
  inform(`${counted(examples.length, 'example')}: ${sizes.join(', ')}${leftOut}`);
  return examples;
}

export function readText(path: string, encoding?: string): Promise<string> {
  return decodeWhole(openBytes(path).chunks, nameOf(path), encoding);
}

export async function readSentences(paths: string[], { encoding }: InputFlags): Promise<TaggedSentence[]> {
  const files: TaggedSentence[][] = [];
  for (const path of paths) files.push(parseConll(await readText(path, encoding), nameOf(path)));
  return files.flat();
}

import { readBytes } from '#platform';
import { describeType, UsageError } from '../base/errors.js';
import { FORMATS, type Format, LEXICON_FORMATS, type LexiconFormat, parseEntries } from './formats.js';
import { createLexicon, type Entry, type Lexicon } from './lexicon.js';

export interface LexiconFile {
  path: string;
  /** By default the format whose published file has this name, or else `plain`. */
  format?: LexiconFormat;
  /** What ablation and the model's sources call it. */
  name?: string;
  licence?: string;
}

/** A path, `FORMAT:path`, a file with its details, or a lexicon that is already read. */
export type LexiconSource = string | LexiconFile | Lexicon;

const BING_LIU_FILE = /(positive|negative)-words\.txt$/i;

function toFile(source: string): LexiconFile {
  const format = LEXICON_FORMATS.find((name) => source.startsWith(`${name}:`));
  return { path: format ? source.slice(format.length + 1) : source, format };
}

function resolve(source: string | LexiconFile): LexiconFile & { format: LexiconFormat; name: string } {
  const file = typeof source === 'string' ? toFile(source) : source;
  if (typeof file?.path !== 'string') throw new UsageError(`a lexicon is given by path, not ${describeType(source)}`);
  const [fileName = '', folder] = file.path.split(/[/\\]/).filter(Boolean).reverse();
  const published = LEXICON_FORMATS.find((name) => (FORMATS[name] as Format).fileName?.test(fileName));
  const format = file.format ?? published ?? 'plain';
  if (!LEXICON_FORMATS.includes(format)) {
    throw new UsageError(`"${format}" is no lexicon format; they are ${LEXICON_FORMATS.join(', ')}`);
  }
  const stem = fileName.replace(/\.[a-z]+$/i, '').toLowerCase();
  // The two NRC lexica have the same file name, and differ by their folders.
  const name = format === 'plain' || format === 'afinn' ? stem : format === 'nrc' ? (folder ?? stem) : format;
  const path = format === 'bingliu' ? file.path.replace(BING_LIU_FILE, '').replace(/[^/\\]$/, '$&/') : file.path;
  return { ...file, path, format, name: file.name ?? name };
}

async function readEntries(path: string, format: Format): Promise<Entry[]> {
  return parseEntries(await readBytes(path), format, path);
}

async function readBingLiu(folder: string): Promise<Entry[]> {
  const positive = await readEntries(`${folder}positive-words.txt`, FORMATS.bingliu);
  const negative = await readEntries(`${folder}negative-words.txt`, FORMATS.bingliu);
  return [...positive, ...negative.map(({ word }) => ({ word, score: -1 }))];
}

function isRead(source: LexiconSource): source is Lexicon {
  return (source as Lexicon)?.scores instanceof Map;
}

/**
 * Reads one lexicon. Bing Liu's is given by its folder or by either of its two files.
 * @throws DataError that names the file and the line.
 */
export async function readLexicon(source: LexiconSource): Promise<Lexicon> {
  if (isRead(source)) return source;
  const { path, format, name, licence } = resolve(source);
  const entries = await (format === 'bingliu' ? readBingLiu(path) : readEntries(path, FORMATS[format]));
  return { ...createLexicon(name, entries, (FORMATS[format] as Format).keepCase), licence };
}

/** Reads lexica in order. A file that is named twice is read once, and a name that is taken gets a number. */
export async function readLexica(sources: readonly LexiconSource[]): Promise<Lexicon[]> {
  if (!Array.isArray(sources)) throw new UsageError(`the lexica must be an array, not ${describeType(sources)}`);
  const distinct = new Map(sources.map((source) => [isRead(source) ? source : resolve(source).path, source]));
  const lexica = new Map<string, Lexicon>();
  for (const source of distinct.values()) {
    const lexicon = await readLexicon(source);
    let { name } = lexicon;
    for (let number = 2; lexica.has(name); number++) name = `${lexicon.name}-${number}`;
    lexica.set(name, { ...lexicon, name });
  }
  return [...lexica.values()];
}

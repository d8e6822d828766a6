/** The published formats of sentiment lexica. */
import { decodeStrictly } from '../base/decode.js';
import { DataError } from '../base/errors.js';
import type { WordClass } from '../text/normalise/lemmatizer.js';
import type { Entry } from './lexicon.js';

export const LARGEST_SCORE = 1e6;

export interface Format {
  /** How the published file is named. */
  fileName?: RegExp;
  encoding: 'utf-8' | 'windows-1252';
  comment: RegExp;
  /** What a line holds, for error messages. */
  expected: string;
  /** The line's entry, or undefined if it is malformed. */
  parse(line: string): Entry | undefined;
  keepCase?: boolean;
}

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const WILDCARD = /^[\p{L}'-]{2,}\*$/u;
const HEADER = /^"?(word|term|token)s?"?[\t,; ]+"?[a-z]/i;
/** What is left of `laggy,-2,15` or `laggy -1,5` when the last number is taken for the score. */
const ENDS_IN_SCORE = /\p{L}"?(, ?[-+]?| [-+])[\d.]+$/u;
/** `good 1,5` may be `good` with a decimal comma, or `good 1` with the score 5. */
const MAYBE_DECIMAL_COMMA = /^[^\t,]+ \+?\d+,\d+$/;
const QUOTED = /^"(.+)"$/;
const MPQA_POLARITIES = new Map([
  ['positive', 1],
  ['negative', -1],
  ['weakneg', -1],
  ['neutral', 0],
  ['both', 0],
]);
const MPQA_CLASSES = new Map<unknown, WordClass>([
  ['noun', 'n'],
  ['verb', 'v'],
  ['adj', 'a'],
  ['adverb', 'r'],
]);

/** The cells on each side of the last comma or space. A spreadsheet may have put the word in quotes. */
function splitUntabbed(line: string): string[] {
  const cut = Math.max(line.lastIndexOf(','), line.lastIndexOf(' '));
  const word = line.slice(0, Math.max(cut, 0)).replace(/,$/, '').trim();
  if (ENDS_IN_SCORE.test(word)) return [];
  const quoted = line.includes('",') ? QUOTED.exec(word)?.[1] : undefined;
  return [quoted?.replaceAll('""', '"') ?? word, line.slice(cut + 1)];
}

/** A word and a score between tabs, with any further columns; or, with no tab, those two alone. */
function parseScored(line: string): Entry | undefined {
  const [word, score] = (line.includes('\t') ? line.split('\t') : splitUntabbed(line)).map((cell) => cell.trim());
  if (!word || !NUMBER.test(score)) return undefined;
  const [, lemma, wordClass] = /^(.+)#([nvar])$/.exec(word) ?? [];
  if (!lemma) return { word, score: Number(score) };
  return { word: lemma.replaceAll('_', ' '), score: Number(score), wordClass: wordClass as WordClass };
}

function parseWithWildcard(line: string): Entry | undefined {
  const entry = parseScored(line);
  return entry && WILDCARD.test(entry.word) ? { ...entry, word: entry.word.slice(0, -1), isPrefix: true } : entry;
}

function parseMpqa(line: string): Entry | undefined {
  const fields = new Map(line.split(/\s+/).map((field) => field.split('=') as [string, string]));
  const word = fields.get('word1');
  const score = MPQA_POLARITIES.get(fields.get('priorpolarity') ?? '');
  return word && score !== undefined ? { word, score, wordClass: MPQA_CLASSES.get(fields.get('pos1')) } : undefined;
}

/** `#` alone or before a space starts a comment; before anything else it starts a hashtag. */
const SCORED: Format = { encoding: 'utf-8', comment: /^#( |$)/, expected: 'a word and its score', parse: parseScored };

export const FORMATS = {
  afinn: { ...SCORED, fileName: /^afinn/i },
  sentistrength: {
    ...SCORED,
    fileName: /^(emotion|sentiment)lookuptable/i,
    encoding: 'windows-1252',
    parse: parseWithWildcard,
  },
  'sentistrength-emoticons': { ...SCORED, fileName: /^emoticonlookuptable/i, encoding: 'windows-1252', keepCase: true },
  sentiwords: { ...SCORED, fileName: /^sentiwords/i },
  /** Sentiment140 and NRC Hashtag. */
  nrc: { ...SCORED, fileName: /pmilexicon/i },
  /** Two files of bare words. The reader gives the words of the negative one their sign. */
  bingliu: {
    fileName: /^(positive-words\.txt|negative-words\.txt|bing-?liu|opinion-lexicon-english)$/i,
    encoding: 'windows-1252',
    comment: /^;/,
    expected: 'one word',
    parse: (word) => (word.includes('\t') ? undefined : { word, score: 1 }),
  },
  mpqa: { ...SCORED, fileName: /\.tff$/i, expected: 'the fields word1 and priorpolarity', parse: parseMpqa },
  plain: { ...SCORED, parse: parseWithWildcard },
} satisfies Record<string, Format>;

export type LexiconFormat = keyof typeof FORMATS;
export const LEXICON_FORMATS = Object.keys(FORMATS) as LexiconFormat[];

function decode(bytes: Uint8Array, { encoding }: Format, file: string): string {
  try {
    return decodeStrictly(bytes, encoding);
  } catch (cause) {
    throw new DataError(`${file}: the lexicon is not ${encoding} text`, { cause });
  }
}

/** Refuses what may be a decimal comma, unless another line shows that commas part the columns. */
function checkCommas(lines: string[], file: string): void {
  const index = lines.findIndex((line) => MAYBE_DECIMAL_COMMA.test(line));
  if (index < 0 || lines.some((line) => /^[^\t]+,[^\s,]+$/.test(line) && !MAYBE_DECIMAL_COMMA.test(line))) return;
  throw new DataError(
    `${file}, line ${index + 1}: the comma in ${JSON.stringify(lines[index].slice(0, 60))} may be a decimal comma or ` +
      'may end the word; use a decimal point, or a tab before the score',
  );
}

/** @throws DataError that names `file` and the line. */
export function parseEntries(bytes: Uint8Array, format: Format, file: string): Entry[] {
  const entries: Entry[] = [];
  const lines = decode(bytes, format, file)
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .map((line) => (format.comment.test(line) ? '' : line));
  for (const [index, line] of lines.entries()) {
    if (!line) continue;
    const entry = format.parse(line);
    if (entry && Math.abs(entry.score) <= LARGEST_SCORE) entries.push(entry);
    else if (entry || entries.length > 0 || !HEADER.test(line)) {
      const expected = entry ? `a score within ±${LARGEST_SCORE}` : format.expected;
      throw new DataError(`${file}, line ${index + 1}: expected ${expected}, not ${JSON.stringify(line.slice(0, 60))}`);
    }
  }
  checkCommas(lines, file);
  if (entries.length === 0) throw new DataError(`${file}: the lexicon has no entries`);
  return entries;
}

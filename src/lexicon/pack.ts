/** Turns lexica into the parts that `LexiconTable` reads, and back. */
import { UsageError } from '../base/errors.js';
import type { Parts } from '../base/parts.js';
import { packWords } from '../text/words/word-table.js';
import type { Lexicon } from './lexicon.js';
import { ABSENT, type LexiconTable, LONGEST_PREFIX, MOST_LEXICA, QUALIFIER, WILDCARD_KEY } from './table.js';

const LARGEST_STORED = 32_767;
const MOST_DECIMALS = 9;
const NEUTRAL_SHARE = 0.1;

/** A lexicon's scores under their stored keys. Phrases are left out: look-up is by token. */
function keyed({ scores, prefixes, senses }: Lexicon): Map<string, number> {
  const words = (entries: Map<string, number>): [string, number][] =>
    [...entries].filter(([word]) => !/[ \t\n]/.test(word));
  return new Map([
    ...words(scores),
    ...words(prefixes).map(([prefix, score]) => [prefix + WILDCARD_KEY, score] as const),
    ...words(senses).map(([sense, score]) => [sense.slice(0, -2) + QUALIFIER + sense.at(-1), score] as const),
  ]);
}

/** The scores' range, whose middle tenth is read as neutral. For signed scores it is widened if 0 would lie outside that. */
function rangeOf(scores: number[]): { least: number; most: number } {
  const least = scores.reduce((one, other) => Math.min(one, other));
  const most = scores.reduce((one, other) => Math.max(one, other));
  if (least >= 0 || Math.abs(least + most) <= NEUTRAL_SHARE * (most - least)) return { least, most };
  const reach = Math.max(-least, most);
  return { least: -reach, most: reach };
}

function packColumn({ name, licence }: Lexicon, scores: Map<string, number>, keys: readonly string[]): Parts {
  if (scores.size === 0) throw new UsageError(`the lexicon "${name}" has no entry of a single word`);
  const { least, most } = rangeOf([...scores.values()]);
  // A power of ten keeps published decimals exact, so a cut-off such as 0.5 falls where it does in the file.
  const scale = 10 ** Math.min(Math.floor(Math.log10(LARGEST_STORED / Math.max(-least, most, 0))), MOST_DECIMALS);
  const column = Int16Array.from(keys, (key) => {
    const score = scores.get(key);
    return score === undefined ? ABSENT : Math.round(score * scale);
  });
  return { name, licence, least, most, scale, column };
}

export function packLexica(lexica: readonly Lexicon[]): Parts {
  if (lexica.length > MOST_LEXICA) throw new UsageError(`a model holds at most ${MOST_LEXICA} lexica`);
  const columns = lexica.map(keyed);
  const keys = [...new Set(columns.flatMap((scores) => [...scores.keys()]))].sort();
  const prefixes = lexica.flatMap((lexicon) => [...lexicon.prefixes.keys()]);
  return {
    keys: packWords(keys),
    longestPrefix: prefixes.reduce((longest, { length }) => Math.max(longest, Math.min(length, LONGEST_PREFIX)), 0),
    hasSenses: lexica.some(({ senses }) => senses.size > 0),
    lexica: lexica.map((lexicon, index) => packColumn(lexicon, columns[index], keys)),
  };
}

/** The lexica of a model, to train another with. */
export function unpackLexica(table: LexiconTable): Lexicon[] {
  const keys = Array.from({ length: table.keys.size }, (_, id) => table.keys.word(id).split(QUALIFIER));
  return table.lexica.map(({ name, licence, scale, column }) => {
    const lexicon: Lexicon = { name, licence, scores: new Map(), prefixes: new Map(), senses: new Map() };
    for (const [id, [word, qualifier]] of keys.entries()) {
      if (column[id] === ABSENT) continue;
      if (qualifier === undefined) lexicon.scores.set(word, column[id] / scale);
      else if (qualifier === '*') lexicon.prefixes.set(word, column[id] / scale);
      else lexicon.senses.set(`${word}#${qualifier}`, column[id] / scale);
    }
    return lexicon;
  });
}

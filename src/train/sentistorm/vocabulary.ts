import type { Example } from '../../base/labels.js';
import { type Parts, PartsReader } from '../../base/parts.js';
import { Lexemes } from '../../recipes/sentistorm/lexemes.js';
import { ROLES } from '../../recipes/sentistorm/roles.js';
import { Scanner } from '../../text/scanner.js';
import { packWords } from '../../text/word-table.js';
import type { Resources } from './resources.js';

/** The terms of the current message of `lexemes`. */
export function termsOf(lexemes: Lexemes): string[] {
  const { ids, tags, count } = lexemes;
  return Array.from({ length: count }, (_, index) => lexemes.read(ids[index], ROLES[tags[index]]).term ?? []).flat();
}

/** The vocabulary of some documents, each a list of terms, and how many documents have each term. */
export function packVocabulary(documents: readonly string[][]): Parts {
  const frequencies = new Map<string, number>();
  for (const terms of documents) {
    for (const term of new Set(terms)) frequencies.set(term, (frequencies.get(term) ?? 0) + 1);
  }
  // Sorted, so that the order of the terms tells nothing of the order of the words in any training text.
  const terms = [...frequencies.keys()].sort();
  return {
    documents: documents.length,
    terms: packWords(terms),
    frequencies: Int32Array.from(terms, (term) => frequencies.get(term) ?? 0),
  };
}

export async function fitVocabulary(examples: readonly Example[], { language, tagger }: Resources): Promise<Parts> {
  const lexemes = await Lexemes.open(new PartsReader({ language, tagger }));
  const scanner = new Scanner();
  return packVocabulary(
    examples.map(({ text }) => termsOf(lexemes.readTokens(scanner.scan(text), 0, scanner.count).tag())),
  );
}

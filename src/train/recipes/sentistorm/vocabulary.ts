import type { Example } from '../../../base/labels.js';
import { type Parts, PartsReader } from '../../../base/parts.js';
import { Lexemes } from '../../../recipes/sentistorm/lexemes.js';
import { ROLE_COUNT, ROLES } from '../../../recipes/sentistorm/reading.js';
import { scan } from '../../../text/tokens.js';
import { packWords } from '../../../text/words/word-table.js';
import { keptSpellings, type Privacy } from '../frequencies.js';
import type { Resources } from './options.js';

/** Makes a function that gives the terms of the current message of `lexemes`. It lemmatizes a word only once. */
export function termReader(lexemes: Lexemes): () => string[] {
  const known = new Map<number, string>();
  let { generation } = lexemes;
  const termOf = (lexeme: number, role: number): string => {
    const key = lexeme * ROLE_COUNT + role;
    if (!known.has(key)) known.set(key, lexemes.read(lexeme, role).term ?? '');
    return known.get(key) as string;
  };
  return () => {
    if (generation !== lexemes.generation) known.clear();
    ({ generation } = lexemes);
    const { ids, tags, count } = lexemes;
    return Array.from({ length: count }, (_, index) => termOf(ids[index], ROLES[tags[index]])).filter(Boolean);
  };
}

/** The vocabulary of some documents, whose terms `read` gives, and how many documents have each term. */
export function packVocabulary<Document extends Pick<Example, 'text'>>(
  documents: readonly Document[],
  read: (document: Document) => string[],
  privacy: Privacy,
): Parts {
  const frequencies = keptSpellings(documents, read, privacy);
  // Sorted, so that the order of the terms tells nothing of the order of the words in any training text.
  const terms = [...frequencies.keys()].sort();
  return {
    documents: documents.length,
    terms: packWords(terms),
    frequencies: Int32Array.from(terms, (term) => frequencies.get(term) ?? 0),
  };
}

export async function fitVocabulary(
  examples: readonly Example[],
  { language, tagger }: Resources,
  privacy: Privacy,
): Promise<Parts> {
  const lexemes = await Lexemes.open(new PartsReader({ language, tagger }));
  const readTerms = termReader(lexemes);
  const read = ({ text }: Example): string[] => {
    const tokens = scan(text);
    lexemes.readTokens(tokens, 0, tokens.count).tag();
    return readTerms();
  };
  return packVocabulary(examples, read, privacy);
}

import type { Example } from '../../../base/labels.js';
import type { Parts } from '../../../base/parts.js';
import { readLexica } from '../../../lexicon/read.js';
import { openModelFile } from '../../../model/source.js';
import { checkNames } from '../../option-rules.js';
import { FEATURE_GROUPS, privacyFor, type SentiklueOptions } from './options.js';
import { frequentWords } from './vocabulary.js';
import { expandWildcards, listsOf, unpackLists, type WordList } from './word-lists.js';

/** What training needs besides examples. */
export interface Resources {
  /** The emoticons come last. */
  lists: WordList[];
  /** Gives phrases their context when no messages are there to learn from. */
  messageStage?: Parts;
}

export function groupsOf({ lists }: Resources, forPhrases: boolean): string[] {
  const hasHashtags = lists.some(({ kind }) => kind === 'hashtags');
  const groups = FEATURE_GROUPS.filter((group) => hasHashtags || group !== 'hashtag-lexica');
  return [...new Set([...groups, ...(forPhrases ? ['context'] : []), ...lists.map(({ name }) => name)])];
}

async function ownLists(examples: readonly Example[], options: SentiklueOptions): Promise<WordList[]> {
  const lexica = await readLexica(options.lexica ?? []);
  const cutoffs = new Map(Object.entries(options.cutoffs ?? {}));
  const names = lexica.map(({ name }) => name);
  checkNames([...cutoffs.keys()], names, 'cutoffs');
  const words = lexica.some(({ prefixes }) => prefixes.size > 0) ? frequentWords(examples, 1, privacyFor(options)) : [];
  return lexica.flatMap((lexicon) => listsOf(expandWildcards(lexicon, words), cutoffs.get(lexicon.name)));
}

/** The shipped model's resources, and the caller's lexica. */
export async function openResources(examples: readonly Example[], options: SentiklueOptions): Promise<Resources> {
  const shipped = await openModelFile('sentiklue', (file) => file.section('scorer').section('message'));
  const shippedLists = unpackLists(shipped.section('features').section('dictionary'));
  const keptLists = shippedLists.filter(({ kind }) => options.shippedLexica !== false || kind === 'emoticons');
  const resources = { lists: [...(await ownLists(examples, options)), ...keptLists], messageStage: shipped.parts };
  checkNames(options.without ?? [], [...new Set([...FEATURE_GROUPS, ...groupsOf(resources, true)])], 'without');
  return resources;
}

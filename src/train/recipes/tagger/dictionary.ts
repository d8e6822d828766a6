import { DataError } from '../../../base/errors.js';
import type { Dictionary, Grouping, WordList } from '../../../core/memm-parts.js';
import { packWords } from '../../../text/words/word-table.js';
import { numberedLines } from './sentences.js';

/** Gives a word's traits by name, for one grouping of the dictionary. */
export interface TraitSource {
  name: string;
  traitsOf(word: string): readonly string[];
}

/** Each word's cluster: its path of zeros and ones from the root of a binary tree. */
export type Clusters = ReadonlyMap<string, string>;

const CLUSTERS = 'clusters';
/** As in Owoputi et al., the starts of a path are features too, so that rare clusters learn from their kin. */
const PATH_PREFIXES = [2, 4, 6, 8, 10, 12, 14];
const MOST_CLUSTERS = 8000;

/** Numbers things in the order in which they are first seen. */
export function numberOf<Key>(numbers: Map<Key, number>, key: Key): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size);
  return numbers.get(key) as number;
}

/** The dictionary ignores the case of ASCII letters alone. */
export function lowerAscii(word: string): string {
  return word.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export function wordListOf(words: readonly string[]): WordList {
  return { lines: packWords(words), count: words.length };
}

function groupWords(words: readonly string[], { name, traitsOf }: TraitSource): Grouping {
  const groupIds = new Map<string, number>();
  const traitIds = new Map<string, number>();
  const offsets = [0];
  const traits: number[] = [];
  const groups = Uint16Array.from(words, (word) => {
    const names = traitsOf(word);
    const group = numberOf(groupIds, names.join('\n'));
    if (group === offsets.length - 1) offsets.push(traits.push(...names.map((each) => numberOf(traitIds, each))));
    return group;
  });
  return { name, groups, offsets: Int32Array.from(offsets), traits: Uint16Array.from(traits) };
}

/** The first source should tell how often a word is capitalised: the tagger crosses it with the case that it sees. */
export function buildDictionary(words: Iterable<string>, sources: readonly TraitSource[]): Dictionary {
  const sorted = [...new Set(words)].sort();
  return { words: wordListOf(sorted), groupings: sources.map((source) => groupWords(sorted, source)) };
}

export function clusterTraits(clusters: Clusters): TraitSource {
  const traitsOf = (word: string): string[] => {
    const path = clusters.get(word);
    if (path === undefined) return [];
    return [...PATH_PREFIXES.filter((length) => length < path.length).map((length) => path.slice(0, length)), path];
  };
  return { name: CLUSTERS, traitsOf };
}

/** The dictionary with other clusters in place of its own. */
export function replaceClusters({ words, groupings }: Dictionary, clusters: Clusters): Dictionary {
  const known = new TextDecoder().decode(words.lines).split('\n', words.count);
  const ids = new Map(known.map((word, id) => [word, id]));
  const kept = groupings
    .filter(({ name }) => name !== CLUSTERS)
    .map(({ name, groups, offsets, traits }) => ({
      name,
      traitsOf: (word: string): string[] => {
        const id = ids.get(word);
        return id === undefined
          ? []
          : Array.from(traits.subarray(offsets[groups[id]], offsets[groups[id] + 1]), String);
      },
    }));
  return buildDictionary([...known, ...clusters.keys()], [...kept, clusterTraits(clusters)]);
}

/** Reads ARK's cluster format: a path, a word and an optional count on each line. Of repeats, the first counts. */
export function parseClusters(text: string): Clusters {
  const clusters = new Map<string, string>();
  for (const [number, line] of numberedLines(text)) {
    if (line.trim() === '') continue;
    const [path, word] = line.split('\t');
    if (!/^[01]+$/.test(path) || !word) {
      throw new DataError(`the cluster file, line ${number}: expected a path of zeros and ones, a tab and a word`);
    }
    if (!clusters.has(lowerAscii(word))) clusters.set(lowerAscii(word), path);
  }
  const count = new Set(clusters.values()).size;
  if (count === 0 || count > MOST_CLUSTERS) {
    throw new DataError(`the cluster file has ${count} clusters; it must have from 1 to ${MOST_CLUSTERS}`);
  }
  return clusters;
}

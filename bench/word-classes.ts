/** Scores taggers with different tag sets alike, on the broad word classes that all of the sets have. */
import type { TaggedSentence } from '../src/train/recipes/tagger/index.js';
import type { Piece, TaggerEntry } from './taggers.js';

type TagSet = TaggerEntry<unknown>['tagSet'];

/** The sets disagree on where pronouns end and determiners begin, and likewise for prepositions and particles. */
const WORD_CLASSES: Record<TagSet, string>[] = [
  { ark: 'N ^', penn: 'NN NNS NNP NNPS', universal: 'NOUN PROPN' },
  { ark: 'V', penn: 'VB VBD VBG VBN VBP VBZ MD', universal: 'VERB AUX' },
  { ark: 'A', penn: 'JJ JJR JJS', universal: 'ADJ' },
  { ark: 'R', penn: 'RB RBR RBS WRB', universal: 'ADV' },
  { ark: 'O D X', penn: 'PRP PRP$ PP$ WP WP$ DT WDT PDT EX', universal: 'PRON DET' },
  { ark: 'P T', penn: 'IN TO RP', universal: 'ADP SCONJ PART' },
  { ark: '&', penn: 'CC', universal: 'CCONJ' },
];

function classOf(tagSet: TagSet, tag = ''): number {
  return WORD_CLASSES.findIndex((tags) => tags[tagSet].split(' ').includes(tag));
}

/** The tag of the piece that starts at each offset of `text`. */
function tagsByOffset(text: string, pieces: readonly Piece[]): Map<number, string> {
  const tags = new Map<number, string>();
  let position = 0;
  for (const [piece, tag] of pieces) {
    const start = piece === '' ? -1 : text.indexOf(piece, position);
    if (start < 0) continue;
    tags.set(start, tag);
    position = start + piece.length;
  }
  return tags;
}

/** Of the words that are all letters and whose gold tag has a broad class, the percentage that get that class. */
export function wordClassAccuracy(
  sentences: readonly TaggedSentence[],
  tagSet: TagSet,
  piecesOf: (tokens: string[]) => Piece[],
): number {
  let scored = 0;
  let right = 0;
  for (const { tokens, tags } of sentences) {
    const predicted = tagsByOffset(tokens.join(' '), piecesOf([...tokens]));
    let offset = 0;
    for (const [index, token] of tokens.entries()) {
      const gold = /^[a-z]+$/i.test(token) ? classOf('ark', tags[index]) : -1;
      if (gold >= 0) scored++;
      if (gold >= 0 && gold === classOf(tagSet, predicted.get(offset))) right++;
      offset += token.length + 1;
    }
  }
  return (100 * right) / scored;
}

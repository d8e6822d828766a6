/**
 * Chooses the encoder's word pieces: those of MiniLM that the corpora use, and whole words, emoji and emoticons that it
 * lacks. Usage: vocabulary.ts MINILM_VOCAB_TXT
 */
import { writeFileSync } from 'node:fs';
import { PartsReader } from '../../src/base/parts.js';
import { tokenize } from '../../src/index.js';
import { plainForm, WordPieces } from '../../src/recipes/accurate/word-pieces.js';
import { MENTION, TOKEN_KINDS } from '../../src/text/kinds.js';
import { packWords } from '../../src/text/words/word-table.js';
import { linesOf, messages, reviews, targets, unlabelled, unlabelledReviews } from '../build/data.js';
import { AFINN, EMOJI, EMOTICONS, IDENTITY_GROUPS, VADER } from '../build/default/word-lists.js';
import { VOCABULARY_FILE } from './files.js';

/** What the rows before the words' start from: see `START_ROW`. */
const SPECIAL_ROWS = ['[CLS]', '[SEP]', '[UNK]', 'you @', 'link', 'email', 'phone number'];
const ENDINGS = ["'s", "'t", "'d", "'m", "'ll", "'re", "'ve"];
const LEAST_COUNT = { piece: 5, newWord: 70, listedWord: 8, emoji: 5 };

const texts = [
  ...messages('messages/semeval2013/train', 'messages/semeval2016/test', 'messages/goemotions/train'),
  ...messages('messages/dynasent/yelp', 'messages/vader/amazon', 'messages/vader/movie', 'messages/vader/nyt'),
  ...reviews('reviews/imdb-pairs/train'),
  ...targets('targets/mams/train', 'targets/newsmtsc/train'),
].map(({ text }) => text);

const counts = new Map<string, { kind: number; count: number }>();
for (const text of new Set([...texts, ...unlabelled(), ...unlabelledReviews()])) {
  for (const token of tokenize(text)) {
    const kind = TOKEN_KINDS.indexOf(token.kind);
    if (kind >= MENTION) continue;
    const word = plainForm(token.kind === 'emoji' ? token.text : token.normal);
    const entry = counts.get(word) ?? { kind, count: 0 };
    entry.count++;
    counts.set(word, entry);
  }
}

const known = linesOf(process.argv[2]).filter((piece) => !/^\[.+\]$/.test(piece));
const parts = { pieces: packWords(known), rows: Uint16Array.from(known, (_, index) => SPECIAL_ROWS.length + index) };
const pieces = new WordPieces(new PartsReader(parts), SPECIAL_ROWS.length + known.length);
const uses = new Int32Array(SPECIAL_ROWS.length + known.length);
const added: string[] = [];
for (const [word, { kind, count }] of counts) {
  const isListed = AFINN.has(word) || VADER.has(word);
  const isEmoji = /^\p{Extended_Pictographic}$/u.test(word);
  const least = isEmoji ? LEAST_COUNT.emoji : isListed ? LEAST_COUNT.listedWord : LEAST_COUNT.newWord;
  if (count >= least && !/^#|\d|\s|([a-z])\1\1|[a-z]{4}'s$|^$/.test(word)) added.push(word);
  else for (const row of pieces.rowsOf(word, kind)) uses[row] += count;
}

const kept = known.filter(
  (piece, index) =>
    uses[SPECIAL_ROWS.length + index] >= LEAST_COUNT.piece ||
    /^(##)?[!-~]$|^[★☆]$/.test(piece) ||
    AFINN.has(piece) ||
    VADER.has(piece),
);
const grouped = new Set(IDENTITY_GROUPS.flat());
const faces = [...EMOJI.keys(), ...[...EMOTICONS.keys()].filter((face) => face.length <= 3 && !/^\w+$/.test(face))];
const words = new Set([...kept, ...added, ...ENDINGS, ...faces.map(plainForm)]);
const rows = [...IDENTITY_GROUPS, ...[...words].filter((word) => !grouped.has(word)).map((word) => [word])];
writeFileSync(VOCABULARY_FILE, JSON.stringify({ special: SPECIAL_ROWS, rows }));
console.error(`${SPECIAL_ROWS.length + rows.length} rows`);

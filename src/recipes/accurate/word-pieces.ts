import type { PartsReader } from '../../base/parts.js';
import { HASHTAG, MENTION } from '../../text/kinds.js';
import { WordTable } from '../../text/words/word-table.js';

/** The first rows of the embeddings. One for each kind of address follows them. */
export const [START_ROW, END_ROW, UNKNOWN_ROW, FIRST_ADDRESS_ROW] = [0, 1, 2, 3];

const MOST_PIECES_IN_TOKEN = 8;
const MOST_LETTERS_READ = 64;
const LONGEST_PIECE = 20;
const PART = /[\p{L}\p{N}]+|'(?:s|t|d|m|ll|re|ve)$|[^\s_]/gu;

/** Lower case, with no accent, skin tone or selector, and no character more than three times running. */
export function plainForm(spelling: string): string {
  return spelling
    .slice(0, MOST_LETTERS_READ)
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\p{M}\p{Emoji_Modifier}\u200d]/gu, '')
    .replace(/(.)\1{3,}/gu, '$1$1$1');
}

/** Cuts a token into BERT's word pieces (Wu et al. 2016): the longest known start, then `##` continuations. */
export class WordPieces {
  private readonly table: WordTable;
  /** Each piece's row of the embeddings. Words that must not differ in sentiment share one. */
  private readonly rows: Uint16Array;

  constructor(parts: PartsReader, rowCount: number) {
    this.table = WordTable.unpack(parts.array('pieces', Uint8Array));
    this.rows = parts.indices('rows', Uint16Array, rowCount, this.table.size);
  }

  /** At least one row. */
  rowsOf(spelling: string, kind: number): number[] {
    if (kind >= MENTION) return [FIRST_ADDRESS_ROW + kind - MENTION];
    const word = plainForm(kind === HASHTAG ? spelling.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2') : spelling);
    const rows = this.whole(word) ?? (word.match(PART) ?? []).flatMap((part) => this.cut(part));
    return rows.length > 0 ? rows.slice(0, MOST_PIECES_IN_TOKEN) : [UNKNOWN_ROW];
  }

  private whole(word: string): number[] | undefined {
    const piece = this.table.findWord(word);
    return piece < 0 ? undefined : [this.rows[piece]];
  }

  private cut(part: string): number[] {
    const unstretched = this.whole(part.replace(/(.)\1\1/g, '$1$1')) ?? this.whole(part.replace(/(.)\1\1/g, '$1'));
    if (unstretched) return unstretched;
    const rows: number[] = [];
    for (let start = 0, end = 0; start < part.length; start = end) {
      let row: number[] | undefined;
      for (end = Math.min(part.length, start + LONGEST_PIECE); end > start; end--) {
        row = this.whole((start > 0 ? '##' : '') + part.slice(start, end));
        if (row) break;
      }
      if (!row) return [UNKNOWN_ROW];
      rows.push(row[0]);
    }
    return rows;
  }
}

import type { WeightedToken } from '../../model/result.js';
import type { TaggedToken } from '../../tagger/text-tagger.js';
import { BACKSLASH, BLANK, DOT, LAST_ASCII, QUOTE, ZERO } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { writeNumber, writeWhole } from './numbers.js';

type Pieces = Record<'open' | 'between' | 'start' | 'end' | 'weight' | 'tag' | 'afterTag' | 'close', ByteBuffer>;

/** What stands between a list's values. Quotes are doubled in a table's cell, which `edge` opens and closes. */
function punctuation(quote: string, edge: string): Pieces & { quote: string } {
  const piece = (json: string, before = ''): ByteBuffer => ByteBuffer.of(before + json.replaceAll('"', quote));
  return {
    quote,
    open: piece('[{"text":"', edge),
    between: piece('},{"text":"'),
    start: piece('","start":'),
    end: piece(',"end":'),
    weight: piece(',"weight":'),
    tag: piece(',"tag":"'),
    afterTag: piece('"'),
    close: ByteBuffer.of(`}]${edge}`),
  };
}

const EMPTY = ByteBuffer.of('[]');
const BARE = punctuation('"', '');
const IN_CELL = punctuation('""', '"');

/** Writes tokens as a JSON list. `JSON.stringify`, and then quoting the cell, would cost three times the tagger. */
export function writeTokenList(out: ByteBuffer, tokens: (TaggedToken | WeightedToken)[], isInCell: boolean): void {
  const pieces = isInCell ? IN_CELL : BARE;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    out.add(index === 0 ? pieces.open : pieces.between);
    writeEscaped(out, token.text, pieces.quote);
    out.add(pieces.start);
    writeWhole(out, token.start);
    out.add(pieces.end);
    writeWhole(out, token.end);
    if ('tag' in token) {
      out.add(pieces.tag);
      writeEscaped(out, token.tag, pieces.quote);
      out.add(pieces.afterTag);
    } else {
      out.add(pieces.weight);
      writeShortNumber(out, token.weight);
    }
  }
  out.add(tokens.length > 0 ? pieces.close : EMPTY);
}

function writeEscaped(out: ByteBuffer, text: string, quote: string): void {
  out.reserve(text.length);
  const { bytes, length } = out;
  let at = 0;
  for (; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit < BLANK || unit > LAST_ASCII || unit === QUOTE || unit === BACKSLASH) break;
    bytes[length + at] = unit;
  }
  out.length += at;
  if (at < text.length) out.write(JSON.stringify(text.slice(at)).slice(1, -1).replaceAll('"', quote));
}

function writeShortNumber(out: ByteBuffer, number: number): void {
  writeNumber(out, number);
  while (out.bytes[out.length - 1] === ZERO) out.length--;
  if (out.bytes[out.length - 1] === DOT) out.length--;
}

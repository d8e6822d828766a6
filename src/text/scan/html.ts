/** Tells HTML's tags from other text in angle brackets, such as `<3`, `a < b` and `<grin>`. */
import { EXCLAMATION, QUESTION, SLASH } from '../ascii.js';
import { BYTE_CLASSES, LETTER } from '../bytes.js';
import { bytes } from './buffers.js';

/** These may stand inside a word, as in Mastodon's `#<span>tag</span>`, and leave nothing behind. */
const INLINE = new Set(
  `a abbr b bdi bdo big cite code del dfn em font i ins kbd mark q s samp small span strike strong sub sup time tt u var
  wbr`.split(/\s+/),
);
const BLOCKS = new Set(
  `address article aside audio blockquote body br button caption center col colgroup dd details div dl dt figcaption
  figure footer form h1 h2 h3 h4 h5 h6 head header hr html iframe img input label li link main meta nav noscript ol option
  p picture pre section select source summary svg table tbody td textarea tfoot th thead title tr ul video`.split(
    /\s+/,
  ),
);

/** No part of a tag reaches past the next `<`, nor a comment or a script past the next of its kind, so time is linear. */
const TAG = /<\/?([a-z][a-z\d:-]*)(\s[^<>=]*=(?:[^<>"']|"[^<"]*"|'[^<']*'){0,4000}|\s*\/?)>/iy;
const UNSEEN = /<!--(?:(?!<!--).)*?-->|<(?:!doctype|\?xml)\s[^<>]*>|<(script|style)\b(?:(?!<\1).)*?<\/\1>/isy;
const QUOTED_ATTRIBUTE = /=\s*["']/;

const oneCharacterAByte = new TextDecoder('latin1');

/** Finds the tags among `bytes`, from the first `<` that may start one. */
export class Tags {
  /** Whether the tag that `endOf` last found stands for a line break, or for nothing. */
  breaksLine = false;
  private readonly text: string;

  constructor(
    private readonly start: number,
    end: number,
  ) {
    this.text = oneCharacterAByte.decode(bytes.subarray(start, end));
  }

  /** The end of the tag, comment, script or style sheet at `position`, or 0 if none is there. */
  endOf(position: number): number {
    TAG.lastIndex = UNSEEN.lastIndex = position - this.start;
    this.breaksLine = true;
    if (UNSEEN.test(this.text)) return this.start + UNSEEN.lastIndex;
    const [, written = '', attributes = ''] = TAG.exec(this.text) ?? [];
    const name = written.toLowerCase();
    this.breaksLine = !INLINE.has(name);
    // Any other name needs more to show: `<o:p>`, `<g-emoji alias="smile">`.
    const isTag = !this.breaksLine || BLOCKS.has(name) || /^.:./.test(name) || QUOTED_ATTRIBUTE.test(attributes);
    return isTag ? this.start + TAG.lastIndex : 0;
  }
}

/** Whether the byte after the `<` at `position` lets it start a tag. */
export function mayStartTag(position: number): boolean {
  const byte = bytes[position + 1];
  return BYTE_CLASSES[byte] === LETTER || byte === SLASH || byte === EXCLAMATION || byte === QUESTION;
}

/**
 * Writes the scanner's class of every code point to `generated/character-classes.js`. An engine takes milliseconds over
 * each `\p{…}` that it parses, and knows only its own edition of Unicode; a table is quick, and the same everywhere.
 */
import { LETTER, MARK, OTHER, PICTOGRAPH, SPACE, STOP } from '../src/text/bytes.js';
import { unlessFresh, writeModule } from './generated.js';

const MODULE = 'generated/character-classes';
const CODE_POINTS = 0x110000;

const PATTERNS: [RegExp, number][] = [
  // These two make an emoji of what is before them, so no word takes them in.
  [/\ufe0f|\u20e3/u, SPACE],
  [/\p{M}|\p{Join_Control}|[\u00ad\u{e0020}-\u{e007f}]/u, MARK],
  [/[\p{White_Space}\p{Cc}\p{Cf}]/u, SPACE],
  [/[©®™]/u, OTHER],
  [/[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/u, PICTOGRAPH],
  [/[\p{L}\p{Nd}]/u, LETTER],
  [/\p{P}/u, STOP],
];

/** Each run of one class is one number: how far it starts after the run before it, above eight bits of the class. */
function findRuns(): number[] {
  const runs: number[] = [];
  for (let codePoint = 0, start = 0, last = 0; codePoint < CODE_POINTS; codePoint++) {
    const character = String.fromCodePoint(codePoint);
    const found = PATTERNS.find(([pattern]) => pattern.test(character))?.[1] ?? OTHER;
    if (found === last) continue;
    runs.push(((codePoint - start) << 8) | found);
    [start, last] = [codePoint, found];
  }
  return runs;
}

await unlessFresh(MODULE, ['scripts/character-classes.ts', 'src/text/bytes.ts'], () => {
  writeModule(MODULE, findRuns(), 'number[]');
  return true;
});

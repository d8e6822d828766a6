import assert from 'node:assert/strict';
import { PartsReader } from '../../../src/base/parts.js';
import type { Random } from '../../../src/base/random.js';
import { UsageError } from '../../../src/index.js';
import { FORMATS, type Format, LEXICON_FORMATS, parseEntries } from '../../../src/lexicon/formats.js';
import { createLexicon, type Lexicon } from '../../../src/lexicon/lexicon.js';
import { packLexica, unpackLexica } from '../../../src/lexicon/pack.js';
import { LexiconTable } from '../../../src/lexicon/table.js';
import { unlessRefused } from '../checks.js';
import { awkwardText } from '../texts.js';
import { flipBytes } from './alter.js';

const WORDS = [
  'good',
  'Good',
  'abandon*',
  'just#r',
  'just#a',
  'no_way#n',
  'so so',
  ':-)',
  '#win',
  '__proto__',
  '\ufe0f',
];
const SCORES = ['1', '-1', '0', '-0', '+2.5', '.5', '3.', '1e6', '-1e6', '1e-320', '32767', '0.00001'];
const BAD_SCORES = ['1e7', '1e999', 'NaN', '', '0x10', '1,5'];

function lineOf(format: string, random: Random): string {
  const word = random.next() < 0.8 ? random.pick(WORDS) : awkwardText(random).slice(0, 12);
  if (format === 'bingliu') return word;
  if (format === 'mpqa') {
    const polarity = random.pick(['positive', 'negative', 'both', 'weakneg']);
    return `type=weaksubj word1=${word} pos1=${random.pick(['adj', 'anypos'])} priorpolarity=${polarity}`;
  }
  return word + random.pick(['\t', '\t', ',', ' ', ', ']) + random.pick(random.next() < 0.02 ? BAD_SCORES : SCORES);
}

/** What was read goes into a model and comes back with the same words, and scores within 16 bits of their own. */
function checkStored(lexicon: Lexicon): void {
  const single = [...lexicon.scores].filter(([word]) => !word.includes(' '));
  try {
    const [stored] = unpackLexica(new LexiconTable(new PartsReader(packLexica([lexicon]))));
    const all = [...lexicon.scores.values(), ...lexicon.prefixes.values(), ...lexicon.senses.values()];
    const tolerance = Math.max(1e-9, ...all.map((score) => Math.abs(score) / 3000));
    for (const [word, score] of single) {
      assert.ok(Math.abs((stored.scores.get(word) as number) - score) <= tolerance, `${JSON.stringify(word)} changed`);
    }
  } catch (error) {
    if (!(error instanceof UsageError && single.length === 0)) throw error;
  }
}

export async function fuzzLexicon(random: Random): Promise<boolean> {
  const name = random.pick(LEXICON_FORMATS);
  const format: Format = FORMATS[name];
  const lines = Array.from({ length: 1 + random.below(8) }, () => lineOf(name, random));
  const whole = new TextEncoder().encode(lines.join(random.pick(['\n', '\r\n', '\r', '\n\n'])));
  const bytes = random.pick([whole, whole, flipBytes(whole, random), whole.subarray(0, random.below(whole.length))]);
  const entries = await unlessRefused(() => parseEntries(bytes, format, 'list'));
  if (entries) checkStored(createLexicon(name, entries, format.keepCase));
  return entries !== undefined;
}

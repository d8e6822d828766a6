/** Kinds of input that are unlike ordinary tweets. */

import { Random } from '../../src/base/random.js';
import { MODELS } from '../../src/base/shipped.js';
import { openCalls } from '../calls.js';
import { openClassifiers } from '../classifiers.js';
import { FASTTEXT, FASTTEXT_NOTE, FastText, NO_FASTTEXT_NOTE } from '../fasttext.js';
import { sentiwasm } from '../packages.js';
import type { Context, Row, Table, Target } from '../suite.js';
import { fastest, race } from '../timing.js';
import { toppedUp } from '../workload.js';

const PEERS = ['sentiment', 'wink-sentiment'];
const TEXTS_OF_A_KIND = 16_000;
const LONG_TEXT = 100_000;
const LONG_TEXTS = 15;
const SECONDS = 0.3;
const EMOJI = '😂 😍 😭 🔥 ❤️ 🙏 👍🏽 🎉 💀 🙄 😡 🥺 ✨ 💔 🤔 👨‍👩‍👧 🇧🇷 🍕 🤷‍♀️ 😊'.split(' ');
/** The first letter and the number of letters: Cyrillic, Greek, Arabic, Devanagari, Hangul and Han. */
const SCRIPTS = [
  [0x430, 32],
  [0x3b1, 25],
  [0x627, 20],
  [0x915, 36],
  [0xac00, 2000],
  [0x4e00, 3000],
];
const LATIN = [0x61, 26];

const random = new Random(1);

function randomWord([first, letters]: number[]): string {
  return String.fromCodePoint(...Array.from({ length: 3 + random.below(6) }, () => first + random.below(letters)));
}

function replaceWords(text: string, share: number, replacement: () => string): string {
  return text.replace(/\S+/g, (word) => (random.next() < share ? replacement() : word));
}

function inOneScript(text: string): string {
  const script = random.pick(SCRIPTS);
  return replaceWords(text, 1, () => randomWord(script));
}

function longTexts(texts: readonly string[]): string[] {
  const whole = texts.join(' ');
  const count = Math.min(Math.floor(whole.length / LONG_TEXT), LONG_TEXTS);
  return Array.from({ length: count }, (_, index) => whole.slice(index * LONG_TEXT, (index + 1) * LONG_TEXT));
}

/** Each kind is made from ordinary texts. `promised` kinds have a target. */
const KINDS: { name: string; make(texts: string[]): string[]; promised?: boolean }[] = [
  {
    name: 'emoji-heavy',
    make: (texts) => texts.map((text) => replaceWords(text, 0.5, () => random.pick(EMOJI))),
    promised: true,
  },
  {
    name: 'unknown words',
    make: (texts) => texts.map((text) => replaceWords(text, 0.8, () => randomWord(LATIN))),
    promised: true,
  },
  { name: 'non-Latin', make: (texts) => texts.map(inOneScript) },
  { name: '3 words', make: (texts) => texts.map((text) => text.split(' ', 3).join(' ')) },
  { name: '100 kB', make: longTexts },
];

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  const ordinary = toppedUp(texts, TEXTS_OF_A_KIND);
  const peers = await openClassifiers(PEERS);
  const fastText = FastText.open(scratch);
  const rows: Row[] = [];
  const callRows: Row[] = [];
  const targets: Target[] = [];
  for (const { name, make, promised } of KINDS) {
    const items = make(ordinary);
    // Ours are loaded anew, so that no kind finds its words cached by the one before.
    const runners = [...(await openClassifiers(MODELS)), ...peers];
    const rates = race(runners, items, { seconds: SECONDS });
    if (fastText) rates[FASTTEXT] = await fastText.rate(items);
    rows.push({ input: name, ...rates });
    callRows.push({ input: name, ...race(await openCalls(await sentiwasm()), items, { seconds: SECONDS }) });
    const value = rates.default / fastest(rates, [...PEERS, FASTTEXT]);
    if (promised) targets.push({ name: `default / the fastest peer, ${name}`, value, least: 1.5, aim: 2 });
  }
  const notes = [
    'Emoji-heavy: half of the words are replaced by emoji. Unknown words: four in five by random letters. Non-Latin: all by random letters of one script.',
    fastText ? FASTTEXT_NOTE : NO_FASTTEXT_NOTE,
  ];
  return [
    { title: 'Other kinds of input, messages a second', rows, notes, targets },
    { title: 'The rest of the API on those inputs, messages a second', rows: callRows },
  ];
}

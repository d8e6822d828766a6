/** Seeded made-up messages, for timing where no corpus is at hand. They say nothing of accuracy. No Node API is used. */
import { type Example, LABELS, type Label } from '../src/base/labels.js';
import { Random } from '../src/base/random.js';

function choices(list: string): string[] {
  return list.split('|');
}

const OPENERS = choices('Honestly,|So|OMG|ok so|Well,|Just saying,|tbh|Update:|Yesterday|FYI|lol|This morning|Again,');
const THINGS = choices(
  'phone|update|train|coffee|match|album|hotel|flight|movie|app|delivery|concert|lecture|pizza|laptop|service|season|' +
    'trailer|weather|meeting|game|burger|podcast|bus|queue|festival|camera|gym|library|market|show|team|battery|menu',
);
const TIMES = choices('today|tonight|on Monday|this week|at 7:30pm|tomorrow|last night|on the 3rd|this weekend|in May');
const TAILS = choices(
  'and I told everyone at work|if you ask me|before we went home|w/ my sister|for the 2nd time this year|' +
    "and that's all I know|according to the news|when we got there|after a 45 minute wait|so there you go",
);
const VERDICTS: Record<Label, string[]> = {
  positive: choices(
    "is amazing|was sooo good|made my day|is the best I've had|never lets me down|works like a charm|was worth it|" +
      "is not bad at all|looks gorgeous|was great fun|keeps getting better|has me smiling, can't wait for more",
  ),
  neutral: choices(
    'starts at nine|was moved to the other hall|is listed on the website|comes in two sizes|was mentioned in the report|' +
      'is scheduled|has a new name|is near the station|will be announced|costs $12.50|is on the second floor',
  ),
  negative: choices(
    "is awful|was a waste of money|ruined my day|isn't any good|keeps letting me down|broke again|was sooo boring|" +
      "is the worst I've had|makes me furious|was a total mess|doesn't work &amp; nobody cares|is painfully slow",
  ),
};
const ENDINGS: Record<Label, string[]> = {
  positive: choices('!|!!!| :)| :D| 😍| 🎉| <3|.| #happy| 👍'),
  neutral: choices('.|.|?|...|| #news'),
  negative: choices('.|!!| :(| 😡| 😭| smh|...| #fail| 👎'),
};
const SYLLABLES = choices('ba|ren|ko|li|mar|tu|zen|vi|dor|sha|pel|no|quin|fa|gri|lo|wes|ty|jun|cra|mi|ost|el|dra');

/** A word that no dictionary holds. */
export function madeUpWord(random: Random, syllables = 2 + random.below(3)): string {
  return Array.from({ length: syllables }, () => random.pick(SYLLABLES)).join('');
}

/** Real messages keep bringing new names, accounts and links, so these do too. */
function madeUpText(random: Random, label: Label): string {
  const sometimes = (share: number, part: string): string => (random.next() < share ? part : '');
  const name = madeUpWord(random).replace(/^./, (letter) => letter.toUpperCase());
  const statement = [
    sometimes(0.4, `@${madeUpWord(random)}${random.below(100)}`),
    sometimes(0.5, random.pick(OPENERS)),
    `the ${random.pick(THINGS)} ${random.pick(['at', 'from', 'by'])} ${name} ${random.pick(VERDICTS[label])}`,
    sometimes(0.6, random.pick(TIMES)),
    sometimes(0.6, random.pick(TAILS)),
  ];
  const extras = [
    sometimes(0.2, ` #${madeUpWord(random)}`),
    sometimes(0.2, ` https://example.com/${madeUpWord(random)}`),
  ];
  return statement.filter(Boolean).join(' ') + random.pick(ENDINGS[label]) + extras.join('');
}

export function madeUpExamples(count: number, seed: number): Example[] {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const label = random.pick(LABELS);
    return { text: madeUpText(random, label), label };
  });
}

export function madeUpMessages(count: number, seed: number): string[] {
  return madeUpExamples(count, seed).map(({ text }) => text);
}

/** What sentences, targets and opinions cost beyond a message's label. */
import { Random } from '../../src/base/random.js';
import { MODELS } from '../../src/base/shipped.js';
import { sentiwasm } from '../packages.js';
import type { Context, Row, Table, Target } from '../suite.js';
import { race } from '../timing.js';

const THINGS = ['food', 'service', 'music', 'wine', 'screen', 'battery', 'keyboard', 'staff', 'price', 'menu'];
const VERDICTS = ['great', 'awful', 'wonderful', 'terrible', 'excellent', 'horrible'];
const PAIRS = 400;

/** Two texts of 24 words and marks each. */
function madeUpPair(random: Random): { one: string; five: string } {
  const things = random.shuffle([...THINGS]).slice(0, 5);
  const clauses = things.map((thing) => `the ${thing} was ${random.shuffle([...VERDICTS])[0]}`);
  const preamble = 'when we got there at about six , as we had said that we would , we all thought that';
  return { one: `${preamble} ${clauses[0]} .`, five: clauses.join(' , ') };
}

export async function run({ texts }: Context): Promise<Table[]> {
  const { load, tokenize } = await sentiwasm();
  const targeted = texts.flatMap((text) => {
    const tokens = tokenize(text);
    const middle = tokens[tokens.length >> 1];
    return middle ? [{ text, start: middle.start, end: middle.end }] : [];
  });
  const random = new Random(1);
  const pairs = Array.from({ length: PAIRS }, () => madeUpPair(random));
  const rows: Row[] = [];
  const targets: Target[] = [];
  for (const name of MODELS.filter((model) => !model.startsWith('senti'))) {
    const model = await load(name);
    const rates = race(
      [
        { name: 'classify', run: ({ text }) => model.classify(text) },
        { name: 'classifySentences', run: ({ text }) => model.classifySentences(text) },
        { name: 'classifyTarget', run: ({ text, start, end }) => model.classifyTarget(text, start, end) },
        { name: 'opinions', run: ({ text }) => model.opinions(text) },
      ],
      targeted,
      { seconds: 0.5 },
    );
    rows.push(...Object.entries(rates).map(([call, rate]) => ({ model: name, call, 'texts/s': rate })));
    if (name === 'default') {
      for (const call of ['classifySentences', 'classifyTarget']) {
        targets.push({ name: `default: time of ${call} / classify`, value: rates.classify / rates[call], most: 2 });
      }
      continue;
    }
    const sizes = ['one', 'five'] as const;
    const runners = sizes.map((size) => ({ name: size, run: (pair: (typeof pairs)[0]) => model.opinions(pair[size]) }));
    const bySize = race(runners, pairs);
    for (const { name: size, run: opinions } of runners) {
      const found = pairs.reduce((sum, pair) => sum + opinions(pair).length, 0) / PAIRS;
      rows.push({
        model: name,
        call: `opinions, made up with ${size}`,
        'texts/s': bySize[size],
        'things found': found,
      });
    }
    targets.push({ name: `${name}: time of five things / one`, value: bySize.one / bySize.five, most: 1.2 });
  }
  const notes = ["The target is a text's middle token. The made-up texts all have 24 tokens."];
  return [{ title: 'Sentences, targets and opinions', rows, notes, targets }];
}

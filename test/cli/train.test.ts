import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { load, loadTagger } from '../../src/index.js';
import { evaluate, train } from '../../src/train/index.js';
import { scratch } from './command.js';

const { path, write, read, run } = scratch();
const WORDS = { positive: 'blicky', neutral: 'daxy', negative: 'wuggy' } as const;
const THINGS = 'phone train film soup hotel game book coat song class road desk'.split(' ');
const examples = THINGS.flatMap((thing) =>
  (['positive', 'neutral', 'negative'] as const).map((label) => ({ text: `the ${thing} is ${WORDS[label]}`, label })),
);
const RECIPE = '--recipe sentiklue --minimum-frequency 1';

write('train.csv', `text,label\n${examples.map(({ text, label }) => `${text},${label}\n`).join('')}`);
write(
  'codes.csv',
  read('train.csv')
    .replaceAll('positive', '4')
    .replaceAll('negative', '0')
    .replace(/.*neutral\n/g, ''),
);

describe('train', () => {
  test('writes the model that the API trains', async () => {
    expect(run(`train train.csv ${RECIPE} --cost 2^1 --class-weights negative=2 --out a.swm`).status).toBe(0);
    const expected = await train(examples, {
      recipe: 'sentiklue',
      minimumFrequency: 1,
      cost: 2,
      classWeights: { negative: 2 },
    });
    expect(Buffer.compare((await load(path('a.swm'))).toBytes(), expected.toBytes())).toBe(0);
  });

  test('takes two classes under codes', async () => {
    run(`train codes.csv ${RECIPE} --labels 0=negative,4=positive --out two.swm`);
    expect((await load(path('two.swm'))).classify('it is wuggy')).toMatchObject({
      label: 'negative',
      probabilities: { neutral: 0 },
    });
  });

  test('--from prints the scores before and after', async () => {
    const { stdout, stderr } = run('train train.csv --from default --hold-out 0.25 --out adapted.swm');
    expect(stdout).toMatch(
      /^9 held out +before +95% interval +after +95% interval +change\naccuracy( +[\d.]+ +\d\d?\.\d+ to [\d.]+){2} +[+-][\d.]+\n/,
    );
    expect(stderr).toMatch(/labels in "label".*adapted from the default model/s);
    expect((await load(path('adapted.swm'))).info.provenance.sources.at(-1)).toMatchObject({ rows: 27 });
  });

  test('exports to LIBSVM', () => {
    run('train train.csv --recipe sentistorm --out s.swm --export-features s.txt --export-libsvm s.model');
    expect(read('s.txt').match(/^[012] \d+:/gm)).toHaveLength(examples.length);
    expect(read('s.model')).toMatch(/^svm_type c_svc\nkernel_type rbf/);
  });

  test('trains and scores a tagger', async () => {
    write('a.conll', 'I\tO\nblick\tV\n\nthe\tD\nwug\tN\n\n'.repeat(20));
    run('train a.conll --recipe tagger --out tagger.swm');
    expect((await loadTagger(path('tagger.swm'))).tagTokens(['the', 'wug'])).toEqual(['D', 'N']);
    expect(JSON.parse(run('evaluate a.conll --model tagger.swm --json').stdout)).toMatchObject({
      accuracy: 1,
      tokens: 80,
    });
  });

  test.each([
    [`codes.csv ${RECIPE}`, 1, '--labels 0=negative,4=positive'],
    [`train.csv ${RECIPE} --label-column text`, 1, 'train.csv:2: unknown label'],
    [`train.csv ${RECIPE} --learner forest`, 2, 'forest'],
    [`train.csv ${RECIPE} --export-libsvm never.model`, 2, 'rbf-svm'],
    ['train.csv --no-shipped-lexica', 2, '--no-shipped-lexica needs --recipe'],
    ['train.csv --recipe tagger --cost 1', 2, '--cost'],
  ])('%s is refused', (given, code, message) => {
    const { status, stderr } = run(`train ${given} --quiet --out never.swm`);
    expect([status, stderr, existsSync(path('never.swm'))]).toEqual([
      code,
      expect.stringMatching(/^sentiwasm: .*\n$/),
      false,
    ]);
    expect(stderr).toContain(message);
  });
});

test.each(['m.swm.gz', 'codes.csv'])('no model is written to %s', (name) => {
  expect(run(`train train.csv --out ${name}`)).toMatchObject({ status: 2, stderr: expect.stringContaining('.swm') });
});

describe('evaluate', () => {
  test("prints the API's scores, and reports the mistakes with their lines", async () => {
    const { stdout } = run('evaluate train.csv --model sentiklue --json --report page.html');
    expect(JSON.parse(stdout)).toEqual(evaluate(await load('sentiklue'), examples));
    expect(read('page.html')).toMatch(/Confusion matrix.*<svg.*most confident mistakes.*train\.csv:\d+/s);
  });

  test('cross-validates', () => {
    const { stdout } = run(`evaluate train.csv --folds 3 ${RECIPE} --cost 8`);
    expect(stdout).toMatch(/^accuracy +100\.00 +100\.00 to 100\.00$.*^3 +12 /ms);
  });

  test('does not ignore a training option', () => {
    expect(run('evaluate train.csv --recipe sentiklue')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--folds'),
    });
  });
});

test('tune searches the given grid and draws it', () => {
  const { stdout } = run(
    `tune train.csv ${RECIPE} --costs 2^-2,4 --no-fine --folds 2 --workers 1 --heat-map grid.svg --json`,
  );
  expect(JSON.parse(stdout).points).toMatchObject([{ cost: 0.25 }, { cost: 4 }]);
  expect(read('grid.svg')).toContain('<svg');
});

test('ablate scores each group on each test file', () => {
  const { stdout } = run(`ablate train.csv ${RECIPE} --cost 8 --groups class-weights --test train.csv`);
  expect(stdout).toMatch(/train\.csv +change\nall features +100\.00\nwithout class-weights +100\.00 +\+0\.00\n$/);
});

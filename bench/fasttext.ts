/** Native fastText: 10 dimensions and word bigrams, trained on the SemEval tweets of 2013 to 2016. */
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasData, messages } from '../models/build/data.js';
import type { Example, Label } from '../src/base/labels.js';
import { Random } from '../src/base/random.js';
import { tokenize } from '../src/text/tokenize.js';
import { isInstalled, runCommand } from './commands.js';
import { timeJobs } from './timing.js';
import { trainingExamples } from './workload.js';

export const FASTTEXT = 'fastText (native)';
export const FASTTEXT_NOTE =
  'fastText is timed on prediction alone: its text is tokenized and lower-cased beforehand, it prints no labels, and its loading time is subtracted.';
export const NO_FASTTEXT_NOTE = 'Left out: fastText, since no `fasttext` is on the PATH.';

const CACHE = '.cache/bench';
const PREFIX = '__label__';
const SETTINGS = '-dim 10 -wordNgrams 2 -bucket 200000 -epoch 5 -lr 0.1 -thread 1 -verbose 0'.split(' ');
const LATER_SETS = ['2015/train', '2015/test', '2016/train', '2016/dev', '2016/devtest', '2016/test'];
const RUNS = 5;

function normalised(text: string): string {
  const words = tokenize(text).map(({ kind, normal }) => (kind === 'url' || kind === 'mention' ? kind : normal));
  return words.join(' ').toLowerCase();
}

export class FastText {
  private constructor(
    private readonly model: string,
    private readonly scratch: string,
  ) {}

  /** Trains the model on first use. Gives nothing if fastText is not installed. */
  static open(scratch: string): FastText | undefined {
    if (!isInstalled('fasttext')) return undefined;
    const fastText = new FastText(join(CACHE, `fasttext-${hasData ? 'semeval' : 'made-up'}.bin`), scratch);
    if (!existsSync(fastText.model)) fastText.train();
    return fastText;
  }

  predict(texts: readonly string[]): Label[] {
    const lines = runCommand('fasttext', ['predict', this.model, this.writeTexts('texts', texts)]);
    return lines.split('\n', texts.length).map((line) => line.slice(PREFIX.length) as Label);
  }

  /** Texts a second. */
  async rate(texts: readonly string[]): Promise<number> {
    const job = (file: string) => () => runCommand('fasttext', ['test', this.model, file]);
    const jobs = { all: job(this.writeTexts('texts', texts)), none: job(this.writeTexts('none', [])) };
    const { all, none } = await timeJobs(jobs, RUNS);
    // With few texts, the difference is lost in the noise of starting a program.
    return all > 1.2 * none ? texts.length / (all - none) : Number.NaN;
  }

  private train(): void {
    const later = hasData ? messages(...LATER_SETS.map((name) => `messages/semeval${name}`)) : [];
    const input = this.write('training', new Random(1).shuffle([...trainingExamples(), ...later]));
    mkdirSync(CACHE, { recursive: true });
    runCommand('fasttext', ['supervised', '-input', input, '-output', join(this.scratch, 'model'), ...SETTINGS]);
    renameSync(join(this.scratch, 'model.bin'), this.model);
  }

  /** `fasttext test` passes over a line that has no label, so each gets one. */
  private writeTexts(name: string, texts: readonly string[]): string {
    return this.write(
      name,
      texts.map((text) => ({ text, label: 'neutral' })),
    );
  }

  private write(name: string, examples: readonly Example[]): string {
    const path = join(this.scratch, `fasttext-${name}.txt`);
    writeFileSync(path, examples.map(({ text, label }) => `${PREFIX}${label} ${normalised(text)}\n`).join(''));
    return path;
  }
}

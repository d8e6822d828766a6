/** The SemEval 2013 and 2014 sets that SentiKLUE is trained and tested on. */
import type { Example } from '../../../src/base/labels.js';
import type { Task } from '../../../src/train/recipes/sentiklue/options.js';
import { messages, phrases } from '../data.js';

export const TEST_SETS = {
  'LiveJournal 2014': 'semeval2014/test-livejournal2014',
  'SMS 2013': 'semeval2013/test-sms',
  'Twitter 2013': 'semeval2013/test',
  'Twitter 2014': 'semeval2014/test-twitter2014',
  Sarcasm: 'semeval2014/test-twitter2014sarcasm',
};
export type TestSet = keyof typeof TEST_SETS;

function read(task: Task, ...names: string[]): Example[] {
  return (task === 'message' ? messages : phrases)(...names.map((name) => `${task}s/${name}`));
}

/** Without the one phrase that marks only a space. */
export function trainingSet(task: Task): Example[] {
  return read(task, 'semeval2013/train', 'semeval2013/dev').filter(({ text, start, end }) =>
    text.slice(start, end).trim(),
  );
}

export function testSet(task: Task, name: TestSet): Example[] {
  return read(task, TEST_SETS[name]);
}

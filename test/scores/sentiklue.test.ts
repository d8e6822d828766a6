import { describe, expect, it } from 'vitest';
import { hasData } from '../../models/build/data.js';
import { type TestSet, testSet } from '../../models/build/sentiklue/corpora.js';
import { Experiment } from '../../reproduce/paper-experiment.js';
import { COMPARABLE, OFFICIAL } from '../../reproduce/paper-published.js';
import { load } from '../../src/index.js';
import { scoreModel } from '../../src/train/metrics/evaluate.js';

describe.skipIf(!hasData)('sentiklue', () => {
  it.each([
    ['message', 0.68],
    ['phrase', 0.875],
  ] as const)('as shipped scores the %ss of Twitter 2013 at %f or better', async (task, floor) => {
    expect(scoreModel(await load('sentiklue'), testSet(task, 'Twitter 2013')).fPosNeg).toBeGreaterThanOrEqual(floor);
  });

  it("with the research lexica reaches the paper's mean in both subtasks", async () => {
    for (const experiment of await Experiment.openBoth()) {
      const { task } = experiment;
      const [scores] = await experiment.test({});
      const total = (of: (name: TestSet) => number) => COMPARABLE[task].reduce((sum, name) => sum + of(name), 0);
      expect(
        total((name) => 100 * scores(name).fPosNeg),
        task,
      ).toBeGreaterThanOrEqual(total((name) => OFFICIAL[task][name]));
    }
  });
});

import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { messages } from '../../models/build/data.js';
import { ablateAsThesis } from '../../reproduce/thesis.js';
import { load } from '../../src/index.js';
import { evaluate } from '../../src/train/metrics/evaluate.js';

const tweets = messages('messages/semeval2013/test');

test('the shipped model reaches 66.0 on SemEval-2013, as its file records', async () => {
  const model = await load('sentistorm');
  const { fPosNeg } = evaluate(model, tweets);
  expect(fPosNeg).toBeGreaterThanOrEqual(0.66);
  expect(model.info.provenance.scores['semeval2013/test fPosNeg']).toBe(fPosNeg);
});

test('the shipped model is at most 1.6 MB gzipped', () => {
  expect(gzipSync(readFileSync('models/sentistorm.swm')).length).toBeLessThanOrEqual(1_600_000);
});

test("with the thesis's lexica and settings, the recipe reaches its 66.85", async () => {
  const [{ scores }] = await ablateAsThesis({ test: tweets, groups: [] });
  expect(scores.test.fPosNeg).toBeGreaterThanOrEqual(0.6685);
});

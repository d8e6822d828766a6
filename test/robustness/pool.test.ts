import { expect, onTestFinished, test } from 'vitest';
import { Random } from '../../src/base/random.js';
import { RECIPES } from '../../src/base/shipped.js';
import { load } from '../../src/index.js';
import { createPool } from '../../src/threads/pool.js';
import { awkwardText } from './texts.js';

const random = new Random(1);
const texts = Array.from({ length: 600 }, () => awkwardText(random));

test.each(RECIPES)('%s gives any text the same result in a pool as alone', async (name) => {
  const model = await load(name);
  const pool = await createPool({ model, workers: 2 });
  onTestFinished(() => pool.close());
  expect(await pool.classifyMany(texts)).toEqual(texts.map((text) => model.classify(text)));
});

/** What every result must satisfy. These throw, so both the tests and the soak script use them. */
import assert from 'node:assert/strict';
import { LABELS } from '../../src/base/labels.js';
import { DataError, type Result } from '../../src/index.js';

export function checkResult({ label, score, probabilities }: Result): void {
  const values = LABELS.map((name) => probabilities[name]);
  const isSound = values.every((value) => value >= 0) && Math.abs(values[0] + values[1] + values[2] - 1) < 1e-6;
  assert.ok(isSound, `the probabilities are ${values}`);
  assert.equal(probabilities[label], Math.max(...values));
  assert.equal(score, probabilities.positive - probabilities.negative);
}

/** The tokens are in order, none is empty, and each slices the text. */
export function checkTokens(text: string, tokens: { text: string; start: number; end: number }[]): void {
  let position = 0;
  for (const token of tokens) {
    const { start, end } = token;
    if (!(position <= start && start < end && end <= text.length && token.text === text.slice(start, end))) {
      assert.fail(`the token from ${start} to ${end} is misplaced in ${JSON.stringify(text.slice(0, 200))}`);
    }
    position = end;
  }
}

/** The action's value, or undefined if it refuses its data. Any other error is a fault. */
export async function unlessRefused<T>(action: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof DataError) return undefined;
    throw error;
  }
}

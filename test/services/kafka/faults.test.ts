import { MultipleErrors, NetworkError, UnsupportedCompressionError } from '@platformatic/kafka';
import { expect, test } from 'vitest';
import { describeFailure, isLasting } from '../../../src/services/kafka/faults.js';

test.each([
  [new UnsupportedCompressionError('zstd is not supported in the current Node.js version'), true],
  [new NetworkError('Connection closed'), false],
])('%s is named, and is lasting: %s', (cause, lasting) => {
  const error = new MultipleErrors('fetch failed', [cause]);
  expect([describeFailure(error), isLasting(error)]).toEqual([cause.message, lasting]);
});

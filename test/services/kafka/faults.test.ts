import { MultipleErrors, NetworkError, ResponseError, UnsupportedCompressionError } from '@platformatic/kafka';
import { expect, test } from 'vitest';
import { describeFailure, isLasting, refusedPartitions } from '../../../src/services/kafka/faults.js';

test.each([
  [new UnsupportedCompressionError('zstd is not supported in the current Node.js version'), true],
  [new NetworkError('Connection closed'), false],
])('%s is named, and is lasting: %s', (cause, lasting) => {
  const error = new MultipleErrors('fetch failed', [cause]);
  expect([describeFailure(error), isLasting(error)]).toEqual([cause.message, lasting]);
});

test('records count as refused only if nothing else went wrong', () => {
  const answer = (...codes: number[]) => {
    const partitionResponses = codes.map((errorCode, index) => ({ index, errorCode }));
    return new ResponseError(0, 11, { '/': [codes[1], null] }, { responses: [{ name: 'out', partitionResponses }] });
  };
  const [tooLarge, notLeader] = [10, 6];
  const refused = (...errors: Error[]) => [...refusedPartitions(new MultipleErrors('failed', errors))];
  expect(refused(answer(0, tooLarge))).toEqual(['out:1']);
  expect(refused(answer(notLeader, tooLarge))).toEqual([]);
  expect(refused(answer(0, tooLarge), new NetworkError('Connection closed'))).toEqual([]);
});

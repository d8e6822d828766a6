import { compressionsAlgorithms } from '@platformatic/kafka';
import { expect, test } from 'vitest';
import { installCodecs } from '../../../src/services/kafka/codecs.js';
import { isLasting } from '../../../src/services/kafka/faults.js';
import { orError } from '../../../src/services/message.js';

installCodecs();

test('a sound batch is read', () => {
  const { compressSync, decompressSync } = compressionsAlgorithms.snappy;
  expect(String(decompressSync(compressSync(Buffer.from('so good'))))).toBe('so good');
});

test.each(['gzip', 'snappy', 'lz4', 'zstd'] as const)('damaged %s is a lasting fault that names the codec', (name) => {
  const error = orError(() => compressionsAlgorithms[name].decompressSync(Buffer.from('not compressed at all')));
  expect([String(error), isLasting(error)]).toEqual([expect.stringContaining(`not valid ${name}`), true]);
});

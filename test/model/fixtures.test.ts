import { describe, expect, test } from 'vitest';
import { FORMAT_VERSION } from '../../src/model/format.js';
import { FIXTURES, openFixture, readFixture, resultsOf } from './fixtures/results.js';

const VERSIONS = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

// A failure here means that users' saved models would read differently: keep the old reading, under a new version.
describe.each(VERSIONS)('a file of format version %i', (version) => {
  test.each(FIXTURES)('%s gives the results that it gave when it was written', async (name) => {
    const model = await openFixture(name, readFixture(version, `${name}.swm`));
    expect(resultsOf(model)).toBe(readFixture(version, `${name}.txt`).toString().replaceAll('\r\n', '\n'));
  });
});

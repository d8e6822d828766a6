import { Random } from '../../../src/base/random.js';
import { FORMAT_VERSION } from '../../../src/model/format.js';
import { FIXTURES, readFixture } from '../../model/fixtures/results.js';
import { fuzzFraming } from './framing.js';
import { fuzzLexicon } from './lexicon.js';
import { fuzzModel } from './model.js';
import { fuzzRecords } from './records.js';
import { fuzzTokenizer } from './tokenizer.js';

/** Makes up one input and throws if it finds a fault. Says whether the input was accepted. */
type Fuzzer = (random: Random) => boolean | Promise<boolean>;

function loaderFuzzer(name: string): [string, Fuzzer] {
  const file = readFixture(FORMAT_VERSION, `${name}.swm`);
  return [name, (random) => fuzzModel(file, name === 'tagger', random)];
}

export const FUZZERS: Record<string, Fuzzer> = {
  tokenizer: fuzzTokenizer,
  lexicon: fuzzLexicon,
  framing: fuzzFraming,
  records: fuzzRecords,
  ...Object.fromEntries(FIXTURES.map(loaderFuzzer)),
};

export async function fuzzOnce(name: string, seed: number): Promise<boolean> {
  try {
    return await FUZZERS[name](new Random(seed));
  } catch (cause) {
    throw new Error(`${name}, seed ${seed}: ${(cause as Error).message}`, { cause });
  }
}

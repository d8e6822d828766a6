/** Makes a damaged batch a lasting fault that names its codec. The client has no option for this, only its table. */
import { compressionsAlgorithms, UnsupportedCompressionError } from '@platformatic/kafka';

const CODECS = Object.entries(compressionsAlgorithms).map(([name, codec]) => ({
  name,
  codec,
  decompress: codec.decompressSync,
}));

export function installCodecs(): void {
  for (const { name, codec, decompress } of CODECS) {
    const decompressSync = (bytes: Buffer): Buffer => {
      try {
        return decompress(bytes);
      } catch (error) {
        throw new UnsupportedCompressionError(`a batch of records is not valid ${name}: ${(error as Error).message}`);
      }
    };
    Object.assign(codec, { decompressSync });
  }
}

/** Has the client read all four of Kafka's codecs as Java writes them. It has no option for this, only its table. */
import { compressionsAlgorithms, UnsupportedCompressionError } from '@platformatic/kafka';
import { decompress as decompressZstd } from 'fzstd';

type Decompress = (bytes: Buffer) => Buffer;

/** Java frames Snappy: `[ this mark ][ two versions ]`, and then `[ length ][ a plain block ]` over and over. */
const XERIAL_MARK = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;
const LENGTH_BYTES = 4;

const { gzip, lz4, snappy } = compressionsAlgorithms;
const decompressBlock = snappy.decompressSync;

const DECOMPRESS = {
  gzip: gzip.decompressSync,
  lz4: lz4.decompressSync,
  snappy: decompressSnappy,
  // The client's own needs Node 22.
  zstd: (bytes) => Buffer.from(decompressZstd(bytes)),
} satisfies Record<string, Decompress>;

export function installCodecs(): void {
  for (const [name, decompress] of Object.entries(DECOMPRESS)) {
    const decompressSync: Decompress = (bytes) => {
      try {
        return decompress(bytes);
      } catch (error) {
        throw new UnsupportedCompressionError(`a batch of records is not valid ${name}: ${(error as Error).message}`);
      }
    };
    Object.assign(compressionsAlgorithms[name as keyof typeof DECOMPRESS], { decompressSync });
  }
}

function decompressSnappy(bytes: Buffer): Buffer {
  if (!XERIAL_MARK.equals(bytes.subarray(0, XERIAL_MARK.length))) return decompressBlock(bytes);
  const blocks: Buffer[] = [];
  for (let start = XERIAL_HEADER_BYTES, end = 0; start < bytes.length; start = end) {
    end = start + LENGTH_BYTES + bytes.readUInt32BE(start);
    blocks.push(decompressBlock(bytes.subarray(start + LENGTH_BYTES, end)));
  }
  return Buffer.concat(blocks);
}

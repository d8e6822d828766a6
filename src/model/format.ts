/*
 * A model file, little-endian:
 *
 *    0  "SENTWASM"
 *    8  format version
 *   12  checksum of everything after it
 *   16  length of the file
 *   20  length of the header
 *   24  header: the tree of parts as JSON, each array replaced by { "$array": type, "offset": n, "length": n }
 *       arrays: each at a multiple of 8 bytes; offsets count from the first
 */
import { DataError } from '../base/errors.js';
import { ARRAY_TYPES, type ArrayType, type NumberArray, type Parts, PartsReader } from '../base/parts.js';

export const FORMAT_VERSION = 1;

const MAGIC = new TextEncoder().encode('SENTWASM');
const VERSION_AT = 8;
const CHECKSUM_AT = 12;
const FILE_LENGTH_AT = 16;
const HEADER_LENGTH_AT = 20;
const HEADER_AT = 24;
const ALIGNMENT = 8;

const TYPES = new Map<unknown, ArrayType>(Object.entries(ARRAY_TYPES));

function aligned(length: number): number {
  return Math.ceil(length / ALIGNMENT) * ALIGNMENT;
}

function checksumOf(file: Uint8Array): number {
  return checksum(new Int32Array(file.buffer, FILE_LENGTH_AT, (file.length - FILE_LENGTH_AT) >> 2));
}

/** Writes the checksum into a file that fills its buffer. */
export function seal<T extends Uint8Array>(file: T): T {
  new DataView(file.buffer).setUint32(CHECKSUM_AT, checksumOf(file), true);
  return file;
}

export function encodeParts(parts: Parts): Uint8Array<ArrayBuffer> {
  const arrays: [NumberArray, number][] = [];
  let arraysLength = 0;
  // `this[name]` is the value before any `toJSON`, which Node's Buffer has.
  const json = JSON.stringify(parts, function (this: Parts, name: string, value: unknown) {
    const array = this[name];
    if (!ArrayBuffer.isView(array)) return value;
    const offset = arraysLength;
    arrays.push([array, offset]);
    arraysLength += aligned(array.byteLength);
    return { $array: array[Symbol.toStringTag], offset, length: array.length };
  });
  const header = new TextEncoder().encode(json);
  const arraysAt = aligned(HEADER_AT + header.length);

  const file = new Uint8Array(arraysAt + arraysLength);
  const view = new DataView(file.buffer);
  file.set(MAGIC);
  view.setUint32(VERSION_AT, FORMAT_VERSION, true);
  view.setUint32(FILE_LENGTH_AT, file.length, true);
  view.setUint32(HEADER_LENGTH_AT, header.length, true);
  file.set(header, HEADER_AT);
  for (const [array, offset] of arrays) {
    file.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), arraysAt + offset);
  }
  return seal(file);
}

/** Checks a file's frame and returns its parts. They may be views of `bytes`, which must then stay as they are. */
export function decodeParts(bytes: Uint8Array): Parts {
  const file = bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  const view = new DataView(file.buffer);
  checkFrame(file, view);
  const headerEnd = HEADER_AT + view.getUint32(HEADER_LENGTH_AT, true);
  let unclaimedAt = aligned(headerEnd);

  const reviveArray = (name: string, value: Parts | null): unknown => {
    if (value?.$array === undefined) return value;
    const entry = new PartsReader(value, `${name}.`);
    const type = TYPES.get(value.$array) as ArrayType;
    entry.check(type !== undefined, '$array', 'is no known type');
    const start = aligned(headerEnd) + entry.integer('offset', 0, file.length);
    const length = entry.integer('length', 0, (file.length - start) / type.BYTES_PER_ELEMENT);
    // Arrays that overlapped would let a small file ask for any amount of memory.
    entry.check(start >= unclaimedAt && start % ALIGNMENT === 0, 'offset', 'overlaps another array');
    unclaimedAt = start + length * type.BYTES_PER_ELEMENT;
    return new type(file.buffer as ArrayBuffer, start, length);
  };

  try {
    const parts = JSON.parse(new TextDecoder().decode(file.subarray(HEADER_AT, headerEnd)), reviveArray);
    return new PartsReader({ header: parts }).section('header').parts;
  } catch (cause) {
    throw cause instanceof DataError
      ? cause
      : new DataError('the model is damaged: its header cannot be read', { cause });
  }
}

function checkFrame(file: Uint8Array, view: DataView): void {
  if (file.length === 0) throw new DataError('the model file is empty');
  if (!file.subarray(0, MAGIC.length).every((byte, index) => byte === MAGIC[index])) {
    throw new DataError('this is not a sentiwasm model file');
  }
  if (file.length < HEADER_AT) throw new DataError(`the model is cut short: it has only ${file.length} bytes`);
  const version = view.getUint32(VERSION_AT, true);
  if (version > FORMAT_VERSION) {
    throw new DataError(
      `the model has format version ${version}, newer than this sentiwasm reads (${FORMAT_VERSION}): upgrade sentiwasm`,
    );
  }
  const length = view.getUint32(FILE_LENGTH_AT, true);
  if (file.length < length) throw new DataError(`the model is cut short: it has ${file.length} of its ${length} bytes`);
  if (version === 0 || file.length > length || view.getUint32(CHECKSUM_AT, true) !== checksumOf(file)) {
    throw new DataError('the model is damaged: its checksum does not match');
  }
}

/** MurmurHash3 (x86, 32 bits, seed 0) of whole little-endian words. It finds damage; it is no signature. */
export function checksum(words: Int32Array): number {
  let hash = 0;
  for (let index = 0; index < words.length; index++) {
    const word = Math.imul(words[index], 0xcc9e2d51);
    hash ^= Math.imul((word << 15) | (word >>> 17), 0x1b873593);
    hash = (Math.imul((hash << 13) | (hash >>> 19), 5) + 0xe6546b64) | 0;
  }
  hash ^= words.byteLength;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

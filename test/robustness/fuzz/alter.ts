/** Ways to alter a file: blindly, or with knowledge of a model's parts. */
import { ARRAY_TYPES, type NumberArray, type Part } from '../../../src/base/parts.js';
import type { Random } from '../../../src/base/random.js';
import { decodeParts, encodeParts, seal } from '../../../src/model/format.js';

const FILE_LENGTH_AT = 16;
const HEADER_LENGTH_AT = 20;
const HEADER_AT = 24;

const NUMBERS = [
  ...[0, 1, -1, 2, 3, 10, 32, 0.5, 0.125, 1e-9, 1e-30, 1e-45, 5e-324, 127, -128, 255, 32_767, -32_768, 65_535],
  ...[1e5, -1e5, 1e6, 2 ** 20, 2 ** 24, 2 ** 31 - 1, -(2 ** 31), 2 ** 32, 1e12, -1e12, 1e38, Number.NaN],
];
const STRANGERS: Part[] = [undefined, null, true, '', '__proto__', 7, [], [[]], ['a'], {}, new Uint8Array(3)];
const NAMES = ['default', 'sentistorm', 'sentiklue', 'tagger', 'linear', 'rbf', 'neutral', 'emoticons', 'hashtags'];

type Tree = Record<string, Part>;

export function flipBytes(bytes: Uint8Array, random: Random, end = bytes.length): Uint8Array<ArrayBuffer> {
  const copy = new Uint8Array(bytes);
  for (let count = random.pick([1, 1, 2, 20]); count > 0; count--) copy[random.below(end)] ^= 1 << random.below(8);
  return copy;
}

function placesIn(tree: Tree): [Tree, string][] {
  return Object.entries(tree).flatMap(([name, part]) => {
    const isBranch = typeof part === 'object' && part !== null && !ArrayBuffer.isView(part);
    return [[tree, name] as [Tree, string], ...(isBranch ? placesIn(part as Tree) : [])];
  });
}

function alterNumber(value: number, random: Random): number {
  return random.next() < 0.5 ? random.pick(NUMBERS) : random.pick([value + 1, value - 1, -value, 2 * value]);
}

function alterArray(array: NumberArray, random: Random): NumberArray {
  const [one, other] = [random.pick([0, array.length - 1, random.below(array.length)]), random.below(array.length)];
  const withValue = (index: number, value: number): NumberArray => array.fill(value, index, index + 1);
  return random.pick<() => NumberArray>([
    () => withValue(one, alterNumber(array[one], random)),
    () => withValue(other, alterNumber(array[other], random)),
    () => withValue(one, array[other]),
    () => array.fill(random.pick(NUMBERS)),
    () => array.fill(array[other]),
    () => array.fill(random.pick(NUMBERS), one, other),
    () => array.map((value) => (random.next() < 0.3 ? alterNumber(value, random) : value)),
    () => array.reverse(),
    () => array.copyWithin(one, other),
    () => array.slice(0, random.pick([0, 1, array.length - 1, other])),
    () => new (random.pick(Object.values(ARRAY_TYPES)))(array.length + random.below(2)),
  ])();
}

function alterPart(part: Part, random: Random): Part {
  if (random.next() < 0.1) return structuredClone(random.pick(STRANGERS));
  if (ArrayBuffer.isView(part)) return alterArray(part, random);
  if (typeof part === 'number') return alterNumber(part, random);
  if (typeof part === 'string') return random.pick([random.pick(NAMES), part.repeat(1000), '\ud800', '\ufe0f', ' ']);
  if (typeof part === 'boolean') return !part;
  if (!Array.isArray(part)) return undefined;
  return random.pick([[], part.slice(1), part.toReversed(), [...part, ...part]]);
}

/** Changes a few settings or arrays, and names them in `log`. */
function alterParts(file: Uint8Array, random: Random, log: string[]): Uint8Array {
  const parts = decodeParts(new Uint8Array(file)) as Tree;
  for (let count = random.pick([1, 1, 1, 2, 3]); count > 0; count--) {
    const { provenance, ...others } = parts;
    const own = Object.keys(parts).map((name): [Tree, string] => [parts, name]);
    const inner = placesIn(random.next() < 0.05 ? { provenance } : others).filter(([tree]) => tree !== others);
    const [tree, name] = random.pick([...own, ...inner]);
    tree[name] = alterPart(tree[name], random);
    log.push(`${name} = ${String(ArrayBuffer.isView(tree[name]) ? tree[name].slice(0, 8) : tree[name]).slice(0, 80)}`);
  }
  return encodeParts(parts);
}

/** A model file that is cut or altered. All but a few have a right checksum. */
export function alterModel(file: Uint8Array, random: Random, log: string[]): Uint8Array {
  const roll = random.next();
  if (roll < 0.8) return alterParts(file, random, log);
  if (roll < 0.82) return file.subarray(0, random.below(random.pick([2 * HEADER_AT, file.length])));
  if (roll < 0.84) return flipBytes(file, random);
  if (roll < 0.92) return seal(flipBytes(file, random));
  const headerEnd = HEADER_AT + Buffer.from(file).readUInt32LE(HEADER_LENGTH_AT);
  if (roll < 0.98) return seal(flipBytes(file, random, headerEnd));
  const cut = new Uint8Array(file.subarray(0, HEADER_AT + random.below(file.length - HEADER_AT)));
  new DataView(cut.buffer).setUint32(FILE_LENGTH_AT, cut.length, true);
  return seal(cut);
}

import { DataError } from './errors.js';

/** The arrays that a model file can hold. */
export const ARRAY_TYPES = {
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Int32Array,
  Float32Array,
  Float64Array,
} as const;

export type NumberArray = Uint8Array | Int8Array | Uint16Array | Int16Array | Int32Array | Float32Array | Float64Array;

export interface ArrayType<T extends NumberArray = NumberArray> {
  new (length: number): T;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

export type Part = NumberArray | string | number | boolean | null | undefined | readonly Part[] | Parts;

/** What a trainer makes and a model file stores: a tree of settings and arrays, with no behaviour. */
export interface Parts {
  readonly [name: string]: Part;
}

/** No weight of a real model comes near this, and sums of products of such weights stay finite in 32 bits. */
const LARGEST_WEIGHT = 1e12;

function isSection(part: Part): part is Parts {
  return typeof part === 'object' && part !== null && !Array.isArray(part) && !ArrayBuffer.isView(part);
}

/** Hands out a model's parts once they are checked. A file can be altered, so nothing reaches the core another way. */
export class PartsReader {
  constructor(
    readonly parts: Parts,
    private readonly path = '',
  ) {}

  /** Refuses the model, naming the part, unless `condition` holds. */
  check(condition: boolean, name: string, fault: string): void {
    if (!condition) throw new DataError(`the model is damaged: "${this.path}${name}" ${fault}`);
  }

  has(name: string): boolean {
    return this.parts[name] !== undefined;
  }

  section(name: string): PartsReader {
    return this.readerOf(this.parts[name], name);
  }

  sections(name: string, most: number): PartsReader[] {
    return this.list(name, most).map((part, index) => this.readerOf(part, `${name}.${index}`));
  }

  flag(name: string): boolean {
    this.check(typeof this.parts[name] === 'boolean', name, 'is not true or false');
    return this.parts[name] as boolean;
  }

  number(name: string, least = -LARGEST_WEIGHT, most = LARGEST_WEIGHT): number {
    const part = this.parts[name];
    this.check(typeof part === 'number' && part >= least && part <= most, name, `is not from ${least} to ${most}`);
    return part as number;
  }

  integer(name: string, least: number, most: number): number {
    this.check(Number.isInteger(this.parts[name]), name, 'is not a whole number');
    return this.number(name, least, most);
  }

  string(name: string): string {
    this.check(typeof this.parts[name] === 'string', name, 'is not text');
    return this.parts[name] as string;
  }

  strings(name: string, most = Number.POSITIVE_INFINITY): string[] {
    const list = this.list(name, most);
    const allText = list.every((part) => typeof part === 'string');
    this.check(allText, name, 'holds something other than text');
    return list as string[];
  }

  choice<T extends string>(name: string, choices: readonly T[]): T {
    this.check(choices.includes(this.parts[name] as T), name, `is none of ${choices.join(', ')}`);
    return this.parts[name] as T;
  }

  /** An array of the given type and, if one is given, length. Floating-point values are finite and within ±`largest`. */
  array<T extends NumberArray>(name: string, type: ArrayType<T>, length?: number, largest = LARGEST_WEIGHT): T {
    this.check(this.parts[name] instanceof type, name, `is no ${type.name}`);
    const array = this.parts[name] as T;
    this.check(length === undefined || array.length === length, name, `has ${array.length} values, not ${length}`);
    if (array instanceof Float32Array || array instanceof Float64Array) {
      this.check(allWithin(array, -largest, largest), name, 'holds a value that is out of range');
    }
    return array;
  }

  /** An array whose values all lie in [0, bound). */
  indices<T extends NumberArray>(name: string, type: ArrayType<T>, bound: number, length?: number): T {
    const array = this.array(name, type, length);
    this.check(allWithin(array, 0, bound - 1), name, 'holds an index that is out of range');
    return array;
  }

  /** The boundaries of `rows` runs in an array of `total` values: they rise from 0 to `total`. */
  offsets(name: string, rows: number, total: number): Int32Array {
    const array = this.array(name, Int32Array, rows + 1);
    let rising = array[0] === 0 && array[rows] === total;
    for (let row = 0; rising && row < rows; row++) rising = array[row] <= array[row + 1];
    this.check(rising, name, `does not rise from 0 to ${total}`);
    return array;
  }

  private list(name: string, most: number): Part[] {
    const part = this.parts[name];
    this.check(Array.isArray(part) && part.length <= most, name, 'is no list, or too long a one');
    return part as Part[];
  }

  private readerOf(part: Part, name: string): PartsReader {
    this.check(isSection(part), name, 'is missing');
    return new PartsReader(part as Parts, `${this.path}${name}.`);
  }
}

function allWithin(array: NumberArray, least: number, most: number): boolean {
  for (let index = 0; index < array.length; index++) {
    if (!(array[index] >= least && array[index] <= most)) return false;
  }
  return true;
}

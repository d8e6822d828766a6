import { instantiateSync } from '@assemblyscript/loader';
import { compileKernel } from '#platform';
import { UsageError } from '../base/errors.js';
import type { ArrayType, NumberArray } from '../base/parts.js';

const PAGE_BYTES = 65_536;
const ALIGNMENT = 64;

/** An array to copy into the kernel's memory, or the type and length of one that starts as zeros. */
export type Allocation = NumberArray | readonly [ArrayType, number];
export type Layout = Record<string, Allocation>;
export type Views<L extends Layout> = {
  [Name in keyof L]: L[Name] extends readonly [ArrayType<infer T>, number] ? T : L[Name];
};

/** The default export of a module in `#generated/wasm/`. */
export interface Wasm<Exports> {
  base64: string;
  /** How many pages at the start of the memory hold the kernel's own data. */
  staticPages: number;
  /** Only a type: the kernel's functions, as its compiler declares them. */
  exports?: Exports;
}

export interface Instance<Exports, L extends Layout> {
  exports: Exports;
  arrays: Views<L>;
  /** Each array's address. Reading a view's `byteOffset` would be a call into the engine. */
  at: Record<keyof L, number>;
}

/** On a 64-bit machine V8 reserves gigabytes of addresses round each memory, however small, in place of bounds checks. */
function createMemory(pages: number): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch (cause) {
    throw new UsageError(
      `cannot allocate a WebAssembly memory of ${(pages * PAGE_BYTES) / 1024} kB. Node reserves up to 10 GB of addresses for ` +
        'each: under a limit such as ulimit -v, lift it or set NODE_OPTIONS=--disable-wasm-trap-handler',
      { cause },
    );
  }
}

const compiled = new Map<object, Promise<WebAssembly.Module>>();

/** One compiled module of `assembly/`. */
export class Kernel<Exports> {
  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly staticPages: number,
  ) {}

  /** Compiles a module of `#generated/wasm/`, once for the process. */
  static async compile<Exports>(wasm: Wasm<Exports>): Promise<Kernel<Exports>> {
    const module = compiled.get(wasm) ?? compileKernel(wasm);
    compiled.set(wasm, module);
    return new Kernel(await module, wasm.staticPages);
  }

  /**
   * Makes an instance with a memory of its own, holding every array of `layout`. Each array is followed by at least 16
   * spare bytes, so a vector load may run past its end. The memory is made at its final size: growing would detach a
   * buffer, after which V8 checks every typed-array access in the process.
   */
  instantiate<const L extends Layout>(layout: L): Instance<Exports, L> {
    let top = this.staticPages * PAGE_BYTES + ALIGNMENT;
    const placed = Object.entries(layout).map(([name, allocation]) => {
      const source = ArrayBuffer.isView(allocation) ? allocation : undefined;
      const [type, length] = source ? [typeOf(source), source.length] : (allocation as [ArrayType, number]);
      const address = top;
      top += Math.ceil((length * type.BYTES_PER_ELEMENT + 16) / ALIGNMENT) * ALIGNMENT;
      return { name, source, type, length, address };
    });
    const memory = createMemory(Math.ceil(top / PAGE_BYTES));
    const { exports } = instantiateSync(this.module, { env: { memory } });

    const arrays: Record<string, NumberArray> = {};
    for (const { name, source, type, length, address } of placed) {
      arrays[name] = new type(memory.buffer, address, length);
      if (source) arrays[name].set(source);
    }
    const at = Object.fromEntries(placed.map(({ name, address }) => [name, address]));
    return { exports, arrays, at } as unknown as Instance<Exports, L>;
  }
}

function typeOf(array: NumberArray): ArrayType {
  // Node's Buffer is a Uint8Array with a constructor of its own.
  return array instanceof Uint8Array ? Uint8Array : (array.constructor as ArrayType);
}

/** A slot is the two numbers, then the pair's id plus one. An empty slot ends in 0. */
const SLOT_SIZE = 3;

/** Unknown to whoever writes the texts, so that they cannot pile pairs on one slot. Ids do not depend on it. */
const SEED = (Math.random() * 2 ** 30) | 0;

/** Gives pairs of whole numbers the ids 0, 1, 2… in the order in which they are added. */
export class PairTable {
  size = 0;
  private slots = new Int32Array(0);
  private slotBits = 0;

  constructor(capacity = 64) {
    this.reserve(capacity);
  }

  /** The id of a pair, or -1. */
  find(first: number, second: number): number {
    return this.slots[this.slotOf(first, second) + 2] - 1;
  }

  /** Like `find`, but a new pair is added. */
  add(first: number, second: number): number {
    const known = this.find(first, second);
    if (known >= 0) return known;
    if (2 * (this.size + 1) >= 1 << this.slotBits) this.reserve(2 * this.size + 1);
    this.put(first, second, this.size);
    return this.size++;
  }

  private slotOf(first: number, second: number): number {
    const { slots, slotBits } = this;
    const mixed = Math.imul(first ^ SEED, 0x85ebca6b);
    const hash = Math.imul(mixed ^ (mixed >>> 15) ^ second, 0x9e3779b1);
    for (let index = hash >>> (32 - slotBits); ; index = (index + 1) & ((1 << slotBits) - 1)) {
      const slot = SLOT_SIZE * index;
      const difference = (slots[slot] ^ first) | (slots[slot + 1] ^ second);
      // One branch for "found or empty" is predicted well; one for each is not.
      if ((difference & ((0 - slots[slot + 2]) >> 31)) === 0) return slot;
    }
  }

  private put(first: number, second: number, id: number): void {
    const slot = this.slotOf(first, second);
    this.slots[slot] = first;
    this.slots[slot + 1] = second;
    this.slots[slot + 2] = id + 1;
  }

  /** Makes room for `capacity` pairs, with under half of the slots in use. */
  private reserve(capacity: number): void {
    const old = this.slots;
    this.slotBits = Math.ceil(Math.log2(2 * capacity + 2));
    this.slots = new Int32Array(SLOT_SIZE << this.slotBits);
    for (let slot = 0; slot < old.length; slot += SLOT_SIZE) {
      if (old[slot + 2] !== 0) this.put(old[slot], old[slot + 1], old[slot + 2] - 1);
    }
  }
}

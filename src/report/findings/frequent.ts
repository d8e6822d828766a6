/**
 * A value for each of a stream's frequent keys, in bounded memory. It is exact up to `capacity` keys. Then the rarer half is
 * forgotten, and a newcomer starts from the count of the last to go (the Space-Saving rule of Metwally, Agrawal and El Abbadi),
 * so a frequent key gets in however late it comes.
 */
export class Frequent<Value> {
  /** The most times that a key may have come before its value was made. */
  mostMissed = 0;
  private readonly entries = new Map<string, { value: Value; count: number }>();

  constructor(
    private readonly capacity: number,
    private readonly create: (key: string) => Value,
  ) {}

  /** Counts the key once more, and returns its value. */
  count(key: string): Value {
    const entry = this.entries.get(key) ?? this.admit(key);
    entry.count++;
    return entry.value;
  }

  get values(): Value[] {
    return Array.from(this.entries.values(), ({ value }) => value);
  }

  private admit(slice: string): { value: Value; count: number } {
    if (this.entries.size === this.capacity) this.forgetRarerHalf();
    // A slice keeps its whole text in memory; a clone does not.
    const key = structuredClone(slice);
    const entry = { value: this.create(key), count: this.mostMissed };
    this.entries.set(key, entry);
    return entry;
  }

  private forgetRarerHalf(): void {
    this.mostMissed = Float64Array.from(this.entries.values(), ({ count }) => count).sort()[this.capacity >> 1];
    for (const [key, { count }] of this.entries) if (count <= this.mostMissed) this.entries.delete(key);
  }
}

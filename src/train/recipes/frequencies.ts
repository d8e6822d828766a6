/** Counts in how many examples each id occurs. Ids are met for the first time in rising order. */
export class Frequencies {
  private readonly counts: number[];
  private readonly lastExamples: number[];

  constructor(knownIds = 0) {
    this.counts = new Array(knownIds).fill(0);
    this.lastExamples = new Array(knownIds).fill(-1);
  }

  note(id: number, example: number): void {
    if (id === this.counts.length) this.counts.push(1);
    else if (this.lastExamples[id] !== example) this.counts[id]++;
    this.lastExamples[id] = example;
  }

  /** The ids that occur in at least `minimum` examples, most frequent first. */
  atLeast(minimum: number): number[] {
    const { counts } = this;
    return [...counts.keys()].filter((id) => counts[id] >= minimum).sort((a, b) => counts[b] - counts[a] || a - b);
  }
}

// WebAssembly has no prefetch instruction. A loop that only reads, with no branch on what it reads, has the same effect:
// its waits for memory overlap, where those of a loop of look-ups would come one after another.

/** Keeps the reads from being optimised away. */
const sink = memory.data(4, 4);

export function prefetch(address: usize): void {
  store<i32>(sink, load<i32>(address));
}

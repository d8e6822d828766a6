const encoder = new TextEncoder();

/** Writes `text` at the start of `bytes`, which has room for it, and returns how many bytes it took. */
export function writeUtf8(text: string, bytes: Uint8Array): number {
  return encoder.encodeInto(text, bytes).written;
}

/** Bytes that may be read or written past the end, so that loops need no case for the last few. */
const SPARE_BYTES = 16;
const MOST_BYTES_PER_UNIT = 3;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** UTF-8 that grows at its end. `bytes` and `view` are replaced when it outgrows them. */
export class ByteBuffer {
  length = 0;
  bytes = new Uint8Array(SPARE_BYTES);
  view = new DataView(this.bytes.buffer);

  static of(content: string | Uint8Array): ByteBuffer {
    const buffer = new ByteBuffer();
    if (typeof content === 'string') buffer.write(content);
    else buffer.append(content);
    return buffer;
  }

  /** It lasts until the buffer is next changed. */
  get content(): Uint8Array<ArrayBuffer> {
    return this.bytes.subarray(0, this.length);
  }

  text(start = 0, end = this.length): string {
    return decoder.decode(this.bytes.subarray(start, end));
  }

  push(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  write(text: string): void {
    this.reserve(MOST_BYTES_PER_UNIT * text.length);
    this.length += encoder.encodeInto(text, this.bytes.subarray(this.length)).written;
  }

  /** Appends a part of `source`. For a cell or a row, this loop ends before a native copy would have begun. */
  copy(source: ByteBuffer, start: number, end: number): void {
    this.reserve(end - start);
    const from = source.view;
    const to = this.view;
    for (let at = start, target = this.length; at < end; at += 8, target += 8) {
      to.setInt32(target, from.getInt32(at, true), true);
      to.setInt32(target + 4, from.getInt32(at + 4, true), true);
    }
    this.length += end - start;
  }

  add(other: ByteBuffer): void {
    this.copy(other, 0, other.length);
  }

  /** Removes the first `count` bytes. */
  drop(count: number): void {
    this.bytes.copyWithin(0, count, this.length);
    this.length -= count;
  }

  reserve(count: number): void {
    if (this.length + count + SPARE_BYTES > this.bytes.length) this.grow(count);
  }

  private grow(count: number): void {
    const bytes = new Uint8Array(Math.max(this.length + count + SPARE_BYTES, 2 * this.bytes.length));
    bytes.set(this.content);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }
}

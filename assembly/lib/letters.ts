// What one byte of UTF-8 is. The bytes of longer characters are no letters, digits or capitals.

export function isUpper(byte: i32): bool {
  return ((byte - 0x41) as u32) < 26;
}

export function isLetter(byte: i32): bool {
  return isUpper(byte & ~0x20);
}

export function isDigit(byte: i32): bool {
  return ((byte - 0x30) as u32) < 10;
}

export function byteAt(address: usize): i32 {
  return load<u8>(address);
}

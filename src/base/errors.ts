/** The caller's data is at fault: a file, a record, a label or a model. The message names the cause and the place. */
export class DataError extends Error {
  override name = 'DataError';
}

/** The caller asked for something that cannot be done, such as an unknown option or a value out of its range. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** Names a value's type for an error message. */
export function describeType(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'an array' : typeof value;
}

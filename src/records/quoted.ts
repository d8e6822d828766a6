const MOST_SHOWN = 40;

/** A value as an error message shows it: quoted, and cut if it is long. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > MOST_SHOWN ? `${value.slice(0, MOST_SHOWN)}…` : value);
}

/** What is wrong with one record, and how that is told. */

const MOST_SHOWN = 40;

export interface Fault {
  line: number;
  message: string;
}

/** Thrown for what is wrong with one record; whoever catches it knows the line. */
export class RecordFault extends Error {}

/** The fault that a `RecordFault` stands for. Any other error goes on up. */
export function faultAt(line: number, error: unknown): Fault {
  if (!(error instanceof RecordFault)) throw error;
  return { line, message: error.message };
}

export function describeFault(name: string, { line, message }: Fault): string {
  return `${name}:${line}: ${message}`;
}

/** A value as a message shows it: quoted, and cut if it is long. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > MOST_SHOWN ? `${value.slice(0, MOST_SHOWN)}…` : value);
}

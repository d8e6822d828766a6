import { CommanderError } from 'commander';
import { UsageError } from '../../base/errors.js';
import { complain } from './messages.js';

export const BAD_DATA = 1;
const BAD_USAGE = 2;

/** Ends the process with one line about the error, and the status that fits it. */
export function exitWith(error: NodeJS.ErrnoException): never {
  // Commander has printed its help or its complaint.
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : BAD_USAGE);
  // The reader has had enough, as `head` does.
  if (error.code === 'EPIPE' && error.syscall === 'write') process.exit(0);
  complain(error.message);
  if (process.env.SENTIWASM_DEBUG) console.error(error);
  process.exit(error instanceof UsageError ? BAD_USAGE : BAD_DATA);
}

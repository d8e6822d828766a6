/** The handshake and the loop of bolts and spouts. Standard output carries the protocol alone; Storm logs standard error. */
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DataError } from '../../base/errors.js';
import { isRecord } from '../json.js';
import { FrameReader, frame } from './framing.js';

export const SYNC = frame({ command: 'sync' });

const LOG_LEVELS = { info: 2, warning: 3 };

export interface Setup {
  conf: Record<string, unknown>;
  context: {
    taskid?: number;
    componentid?: string;
    'task->component'?: Record<string, string>;
    'source->stream->fields'?: Record<string, Record<string, string[]>>;
    'stream->outputfields'?: Record<string, string[]>;
    streams?: string[];
  };
}

/** Gives the frames that answer some messages. */
export type Responder = (messages: Record<string, unknown>[]) => string | Promise<string>;

/** Speaks with Storm until it closes the input. Everything that one read brings is answered in one write. */
export async function converse(begin: (setup: Setup) => Responder): Promise<void> {
  const reader = new FrameReader();
  let respond: Responder | undefined;
  for await (const chunk of process.stdin) {
    const values = reader.push(chunk);
    if (!respond && values.length > 0) respond = begin(await shakeHands(values.shift()));
    // An array lists the tasks that an emitted tuple went to.
    const messages = values.filter((value) => !Array.isArray(value));
    if (!messages.every(isRecord)) throw new DataError('a message from Storm is no JSON object');
    const frames = respond && messages.length > 0 ? await respond(messages) : '';
    if (frames !== '' && !process.stdout.write(frames)) await once(process.stdout, 'drain');
  }
}

export function logFrame(level: keyof typeof LOG_LEVELS, text: string): string {
  return frame({ command: 'log', msg: text, level: LOG_LEVELS[level] });
}

async function shakeHands(message: unknown): Promise<Setup> {
  if (!isRecord(message) || typeof message.pidDir !== 'string') {
    throw new DataError('the first message is not the handshake of Storm: this command is for a topology to start');
  }
  await writeFile(join(message.pidDir, String(process.pid)), '').catch((cause: Error) => {
    throw new DataError(`cannot write the process id for Storm: ${cause.message}`, { cause });
  });
  process.stdout.write(frame({ pid: process.pid }));
  const { conf, context } = message;
  return { conf: isRecord(conf) ? conf : {}, context: isRecord(context) ? context : {} };
}

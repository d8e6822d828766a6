/** What bolts and spouts have in common: the handshake, and the loop that reads from Storm and answers. */
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { DataError } from '../../base/errors.js';
import { isRecord } from '../json.js';
import { FrameReader, frame } from './framing.js';

export const SYNC = frame({ command: 'sync' });

/** Set to true in a topology's configuration, it has the components log their figures for `storm local`. */
const REPORT_SETTING = 'sentiwasm.report';
export const REPORT_MARK = 'sentiwasm-report ';
const LOG_LEVELS = { info: 2, warning: 3 };

export interface Setup {
  conf: Record<string, unknown>;
  context: {
    taskid?: number;
    componentid?: string;
    'task->component'?: Record<string, string>;
    'source->stream->fields'?: Record<string, Record<string, string[]>>;
    streams?: string[];
  };
}

export interface Pipes {
  input: AsyncIterable<Uint8Array>;
  output: Writable;
}

/** Gives the frames that answer some messages. */
export type Responder = (messages: Record<string, unknown>[]) => string | Promise<string>;

/** Speaks with Storm until it closes the input. Everything that one read brings is answered in one write. */
export async function converse({ input, output }: Pipes, begin: (setup: Setup) => Responder): Promise<void> {
  const reader = new FrameReader();
  let respond: Responder | undefined;
  for await (const chunk of input) {
    const values = reader.push(chunk);
    if (!respond && values.length > 0) respond = begin(await shakeHands(values.shift(), output));
    // An array lists the tasks that an emitted tuple went to.
    const messages = values.filter((value) => !Array.isArray(value));
    if (!messages.every(isRecord)) throw new DataError('a message from Storm is no JSON object');
    const frames = respond && messages.length > 0 ? await respond(messages) : '';
    if (frames !== '' && !output.write(frames)) await once(output, 'drain');
  }
}

export function logFrame(level: keyof typeof LOG_LEVELS, text: string): string {
  return frame({ command: 'log', msg: text, level: LOG_LEVELS[level] });
}

/** The frame that logs a component's figures, if the topology asks for them. */
export function reportFrame({ conf, context }: Setup, figures: object): string {
  if (conf[REPORT_SETTING] !== true) return '';
  return logFrame(
    'info',
    REPORT_MARK + JSON.stringify({ component: context.componentid, task: context.taskid, ...figures }),
  );
}

async function shakeHands(message: unknown, output: Writable): Promise<Setup> {
  if (!isRecord(message) || typeof message.pidDir !== 'string') {
    throw new DataError('the first message is not the handshake of Storm: this command is for a topology to start');
  }
  await writeFile(join(message.pidDir, String(process.pid)), '').catch((cause: Error) => {
    throw new DataError(`cannot write the process id for Storm: ${cause.message}`, { cause });
  });
  output.write(frame({ pid: process.pid }));
  const { conf, context } = message;
  return { conf: isRecord(conf) ? conf : {}, context: isRecord(context) ? context : {} };
}

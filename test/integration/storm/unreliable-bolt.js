/** A bolt that passes (id, text) on with a rating of NaN; but the first time that it sees an id, it fails some and loses others. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const send = (message) => process.stdout.write(`${JSON.stringify(message).replace('"NaN"', 'NaN')}\nend\n`);
const seen = new Set();

function handle({ pidDir, stream, id, tuple }) {
  if (pidDir) {
    writeFileSync(join(pidDir, String(process.pid)), '');
    return send({ pid: process.pid });
  }
  if (stream === '__heartbeat') return send({ command: 'sync' });
  const [line] = tuple;
  const isNew = !seen.has(line);
  seen.add(line);
  if (isNew && line % 100 === 7) return;
  if (isNew && line % 10 === 3) return send({ command: 'fail', id });
  send({ command: 'emit', anchors: [id], tuple: [...tuple, 'NaN'], need_task_ids: false });
  send({ command: 'ack', id });
}

for await (const line of createInterface({ input: process.stdin })) if (line !== 'end') handle(JSON.parse(line));

// Labels a stream of lines on all cores, in order, with flat memory.
//   printf 'Loving it :)\nnever again\n' | node examples/stream.js
import { pipeline } from 'node:stream/promises';
import { createPool } from 'sentiwasm/pool';

const pool = await createPool();

async function* toJsonLines(results) {
  for await (const { label, score, error } of results) {
    yield `${JSON.stringify(error ? { error: error.message } : { label, score })}\n`;
  }
}

await pipeline(pool.classifyStream(process.stdin), toJsonLines, process.stdout);
await pool.close();

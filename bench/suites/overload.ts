/** The memory of `sentiwasm serve` under heavy loads, and how long a small request waits meanwhile. */
import { LOADS, runLoad } from '../../test/integration/http/loads.js';
import type { Context, Row, Table, Target } from '../suite.js';

const TITLE = 'HTTP under heavy loads';

export async function run({ texts }: Context): Promise<Table[]> {
  if (process.platform !== 'linux')
    return [{ title: TITLE, rows: [], notes: ["Left out, since it reads Linux's /proc."] }];
  const rows: Row[] = [];
  const targets: Target[] = [];
  for (const [name, load] of Object.entries(LOADS)) {
    const { megabytes, slowestSmallMs, answered, refused } = await runLoad(load, texts);
    rows.push({
      load: name,
      answered,
      refused,
      'peak memory, MB': megabytes,
      'slowest small request, ms': slowestSmallMs,
    });
    targets.push(
      { name: `HTTP, ${name}: peak memory in MB`, value: megabytes, most: 1000 },
      { name: `HTTP, ${name}: slowest small request in ms`, value: slowestSmallMs, most: 1000 },
    );
  }
  const notes = ['The default model, on a new server for each load. A 3 kB /classify is sent ten times a second.'];
  return [{ title: TITLE, rows, notes, targets }];
}

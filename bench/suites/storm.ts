/** Storm's LocalCluster with acking on: spout, bolts and a sink that writes a file, all on this machine. */
import { readFileSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import type { Summary } from '../../src/services/storm/reports.js';
import { STAGES } from '../../src/services/storm/steps.js';
import { isInstalled, runCommand } from '../commands.js';
import { builtPath } from '../packages.js';
import { cycled, toJsonLines } from '../services.js';
import type { Context, Table } from '../suite.js';

const TITLE = 'Apache Storm';
const FILE_ROWS = 40_000;
const TIME_LIMIT_SECONDS = 300;
const RUNS = [
  { topology: 'fused', model: 'sentistorm', batch: 1, repeat: 4 },
  { topology: 'fused', model: 'default', batch: 256, repeat: 60 },
  { topology: 'five-bolts', model: 'sentistorm', batch: 1, repeat: 1 },
];

function runStorm(file: string, figures: string, settings: object): Summary {
  const flags = Object.entries({ ...settings, figures, out: devNull, 'time-limit': TIME_LIMIT_SECONDS });
  runCommand(process.execPath, [
    builtPath('cli'),
    'storm',
    'local',
    file,
    ...flags.map(([name, value]) => `--${name}=${value}`),
  ]);
  return JSON.parse(readFileSync(figures, 'utf8'));
}

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  if (!isInstalled('mvn')) return [{ title: TITLE, rows: [], notes: ['Left out, since no `mvn` is on the PATH.'] }];
  const file = join(scratch, 'messages.jsonl');
  writeFileSync(file, toJsonLines(cycled(texts, FILE_ROWS)));
  const summaries = RUNS.map((settings) => runStorm(file, join(scratch, 'figures.json'), settings));
  const rows = RUNS.map(({ topology, model, batch }, index) => {
    const { perSecond, medianMs, p99Ms } = summaries[index];
    return {
      topology,
      model,
      'messages a tuple': batch,
      'messages/s': perSecond,
      'median, ms': medianMs,
      'p99, ms': p99Ms,
    };
  });
  const [single, batched, staged] = summaries;
  const targets = [
    { name: 'Storm, sentistorm, one message a tuple, messages a second', value: single.perSecond, least: 3133 },
    { name: 'Storm, default, batched tuples, messages a second', value: batched.perSecond, least: 100_000 },
  ];
  return [
    {
      title: TITLE,
      rows,
      targets,
      notes: [
        "From the spout's first acknowledgement to its last, so warming up counts. The spout reads its file several times. Latency is from emit to acknowledgement.",
      ],
    },
    {
      title: 'The five bolts',
      rows: STAGES.map((bolt) => ({ bolt, 'ms a message': staged.microsecondsByBolt[bolt] / 1000 })),
      notes: ['Time inside the bolt, from a parsed tuple to its answer as JSON. It includes waiting for a core.'],
    },
  ];
}

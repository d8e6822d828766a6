import { byId, setAvailable } from '../dom.js';
import { whole } from '../format.js';
import { runJob } from '../job.js';
import { bar } from '../widgets.js';
import { LIBRARIES, OURS, type Task } from './libraries.js';
import type { Heat } from './worker.js';

/** Messages a second, by library. */
type Speeds = Map<string, number>;

const TASKS = Object.keys(LIBRARIES) as Task[];
const TEXT_COUNT = 80_000;

const button = byId('race-start');
const status = byId('race-status');
const error = byId('race-error');

function showSpeeds(task: Task, speeds: Speeds): void {
  const fastest = Math.max(1, ...speeds.values());
  const bars = LIBRARIES[task].map((library) => {
    const speed = speeds.get(library);
    return bar(library, speed ? whole(speed) : '–', (speed ?? 0) / fastest, library === OURS ? 'ours' : 'neutral');
  });
  byId(`race-${task}`).replaceChildren(...bars);
}

function summaryOf(task: Task, speeds: Speeds): string {
  const [[peer, speed]] = [...speeds].filter(([library]) => library !== OURS).sort((a, b) => b[1] - a[1]);
  return `${task} at ${((speeds.get(OURS) as number) / speed).toFixed(1)} times the speed of “${peer}”`;
}

async function raceTask(task: Task, texts: string[]): Promise<string> {
  const speeds: Speeds = new Map();
  for (const library of LIBRARIES[task]) {
    status.textContent = `Running ${library}…`;
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    await runJob<Heat, number>(worker, { task, library, texts }, (speed) => speeds.set(library, speed));
    showSpeeds(task, speeds);
  }
  return summaryOf(task, speeds);
}

function clearSpeeds(): void {
  for (const task of TASKS) showSpeeds(task, new Map());
}

async function race(): Promise<void> {
  const { madeUpMessages } = await import('../../bench/made-up.js');
  const texts = madeUpMessages(TEXT_COUNT, 1);
  const summaries: string[] = [];
  for (const task of TASKS) summaries.push(await raceTask(task, texts));
  status.textContent = `Against the fastest of the others, sentiwasm ran ${summaries.join(', and ')}.`;
}

export function setUpRacePanel(): void {
  let racing = false;
  clearSpeeds();
  button.addEventListener('click', async () => {
    if (racing) return;
    racing = true;
    setAvailable(button, false);
    clearSpeeds();
    error.textContent = '';
    await race().catch((failure: Error) => {
      status.textContent = 'The race stopped.';
      error.textContent = failure.message;
    });
    racing = false;
    setAvailable(button, true);
  });
}

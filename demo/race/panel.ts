import { byId, setAvailable } from '../dom.js';
import { whole } from '../format.js';
import { runJob } from '../job.js';
import { bar } from '../widgets.js';
import { LIBRARIES, OURS, type Task } from './libraries.js';

/** Messages a second, by library. */
type Speeds = Record<string, number>;

const TASKS = Object.keys(LIBRARIES) as Task[];

const button = byId('race-start');
const status = byId('race-status');
const error = byId('race-error');

function showSpeeds(task: Task, speeds: Speeds): void {
  const fastest = Math.max(1, ...Object.values(speeds));
  const bars = LIBRARIES[task].map((library) => {
    const speed = speeds[library];
    return bar(library, speed ? whole(speed) : '–', (speed ?? 0) / fastest, library === OURS ? 'ours' : 'neutral');
  });
  byId(`race-${task}`).replaceChildren(...bars);
}

function summaryOf(task: Task, speeds: Speeds): string {
  const [[peer, speed]] = Object.entries(speeds)
    .filter(([library]) => library !== OURS)
    .sort((a, b) => b[1] - a[1]);
  return `${task} at ${(speeds[OURS] / speed).toFixed(1)} times the speed of “${peer}”`;
}

async function raceTask(task: Task): Promise<string> {
  let speeds: Speeds = {};
  status.textContent = `Racing at ${task}…`;
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  await runJob(worker, task, (measured: Speeds) => {
    speeds = measured;
  });
  showSpeeds(task, speeds);
  return summaryOf(task, speeds);
}

function clearSpeeds(): void {
  for (const task of TASKS) showSpeeds(task, {});
}

async function race(): Promise<void> {
  const summaries: string[] = [];
  for (const task of TASKS) summaries.push(await raceTask(task));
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

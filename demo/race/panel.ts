import { byId } from '../dom.js';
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

let running: AbortController | undefined;

function showSpeeds(task: Task, speeds: Speeds): void {
  const fastest = Math.max(1, ...Object.values(speeds));
  const bars = LIBRARIES[task].map((library) => {
    const speed = speeds[library];
    return bar(library, speed ? whole(speed) : '–', (speed ?? 0) / fastest, library === OURS ? 'ours' : 'neutral');
  });
  byId(`race-${task}`).replaceChildren(...bars);
}

function summaryOf(task: Task, speeds: Speeds): string {
  const [[winner, best], [runnerUp, second]] = Object.entries(speeds).sort((a, b) => b[1] - a[1]);
  return `At ${task}, “${winner}” won with ${(best / second).toFixed(1)} times the speed of “${runnerUp}”.`;
}

async function raceTask(task: Task, signal: AbortSignal): Promise<string> {
  let speeds: Speeds = {};
  status.textContent = `Racing at ${task}…`;
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const take = (measured: Speeds): void => {
    speeds = measured;
  };
  await runJob(worker, task, take, signal);
  showSpeeds(task, speeds);
  return summaryOf(task, speeds);
}

function clearSpeeds(): void {
  for (const task of TASKS) showSpeeds(task, {});
}

async function race(): Promise<void> {
  running = new AbortController();
  const { signal } = running;
  button.textContent = 'Cancel the race';
  error.textContent = '';
  clearSpeeds();
  const summaries: string[] = [];
  try {
    for (const task of TASKS) summaries.push(await raceTask(task, signal));
    finish(summaries.join(' '));
  } catch (failure) {
    finish('The race stopped.');
    error.textContent = (failure as Error).message;
  }
}

function finish(outcome: string): void {
  running?.abort();
  running = undefined;
  status.textContent = outcome;
  button.textContent = 'Start the race';
}

export function setUpRacePanel(): void {
  clearSpeeds();
  button.addEventListener('click', () => (running ? finish('The race was cancelled.') : race()));
}

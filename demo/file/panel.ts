import { MODELS, type ModelName } from '../../src/base/shipped.js';
import { byId } from '../dom.js';
import { runJob } from '../job.js';
import { chosenOptions, resetControls, watchControls } from './controls.js';
import { FileRun } from './run.js';
import type { Task } from './worker.js';

const SAMPLE_ROWS = 100_000;

const picker = byId<HTMLInputElement>('file-input');
const task = byId<HTMLSelectElement>('file-task');
const model = byId<HTMLSelectElement>('file-model');

let file: File;
let sampling: AbortController | undefined;
let run: FileRun | undefined;

function restart(): void {
  run?.stop();
  run = new FileRun({ file, task: task.value as Task, model: model.value as ModelName, options: chosenOptions() });
  run.start();
}

function open(chosen?: File): void {
  if (!chosen) return;
  file = chosen;
  sampling?.abort();
  resetControls();
  byId('file-options').hidden = false;
  restart();
}

function openSample(): void {
  const worker = new Worker(new URL('./sample-worker.ts', import.meta.url), { type: 'module' });
  // Whatever the visitor chooses meanwhile wins.
  sampling?.abort();
  sampling = new AbortController();
  runJob(worker, SAMPLE_ROWS, open, sampling.signal).catch((failure: Error) => {
    byId('file-error').textContent = failure.message;
  });
}

/** A file dropped anywhere is taken, since the browser would otherwise leave the page to show it. */
function acceptDrops(): void {
  const zone = byId('drop');
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;
  document.addEventListener('dragover', (event) => {
    if (hasFiles(event)) event.preventDefault();
    zone.classList.toggle('over', hasFiles(event));
  });
  document.addEventListener('dragleave', () => zone.classList.remove('over'));
  document.addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.remove('over');
    zone.scrollIntoView({ block: 'nearest' });
    open(event.dataTransfer?.files[0]);
  });
}

export function setUpFilePanel(): void {
  model.append(...MODELS.map((name) => new Option(name)));
  model.addEventListener('change', restart);
  task.addEventListener('change', () => {
    // As on the command line.
    if (task.value === 'opinions') model.value = 'accurate';
    restart();
  });
  watchControls(restart);
  picker.addEventListener('change', () => {
    open(picker.files?.[0]);
    picker.value = '';
  });
  byId('file-sample').addEventListener('click', openSample);
  acceptDrops();
}

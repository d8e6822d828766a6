import { MODELS, type ModelName } from '../../src/base/shipped.js';
import { loadTagger, type Tagger } from '../../src/index.js';
import { describeOverlong, MAX_TEXT_LENGTH } from '../../src/text/limits.js';
import { byId, element, fillSegments } from '../dom.js';
import { ask } from '../job.js';
import { showMarks } from './marks.js';
import { clearResults, showLoading, showOpinions, showPhrase, showStages, showVerdict, showWords } from './results.js';
import type { Answer, Question, Topic } from './worker.js';

const SAMPLES = {
  Praise: 'The wifi is awful, but the coffee is great and the staff are lovely. Love it :) #brunch',
  Complaint: '@airline 3 hrs on the runway and u lost my bag AGAIN. never flyin w/ you :(',
  Mixed: 'The food was amazing but the service was painfully slow',
  Plain: 'Doors open at 7:30 tomorrow, tickets at https://example.com',
};

const ABOUT: Record<ModelName, string> = {
  default: 'Our fastest model, and the one to start with.',
  accurate: 'A small transformer, for reviews, hard wording and opinions. A larger download.',
  sentistorm: 'SentiStorm: tags, TF-IDF and lexica, into an RBF support vector machine.',
  sentiklue: 'SentiKLUE: n-grams, negation and lexica, into a linear classifier.',
};

const input = byId<HTMLTextAreaElement>('text');
const pipeline = byId<HTMLDetailsElement>('pipeline');
const error = byId('message-error');

/** Each model has a worker of its own, so that none waits for another's download, or fails with it. */
interface Reader {
  worker: Worker;
  isBusy: boolean;
  /** How much of its model has arrived, where that is known. */
  share?: number;
}

const readers = new Map<ModelName, Reader>();
/** The questions whose answers are on the page. */
const answered = new Map<Topic, Question>();
let chosen: ModelName = 'default';
let tagger: Tagger | undefined;

/** The most pressing thing that the page shows out of date. */
function nextQuestion(): Question | undefined {
  const { value: text, selectionStart: start, selectionEnd: end } = input;
  const wanted: Question[] = [
    { topic: 'verdict', model: chosen, text },
    { topic: 'phrase', model: chosen, text, start, end },
    { topic: 'words', model: chosen, text },
  ];
  if (pipeline.open) wanted.push({ topic: 'stages', model: chosen, text });
  return wanted.find((question) => {
    const last = answered.get(question.topic);
    return last?.text !== text || last.start !== question.start || last.end !== question.end;
  });
}

function draw(answer: Answer): void {
  if (answer.topic === 'loading') showLoading(chosen, answer.share);
  else if (answer.topic === 'phrase') showPhrase(answer.phrase, answer.result);
  else if (answer.topic === 'stages') showStages(answer.stages);
  else if (answer.topic === 'words') showWords(answer.tokens, tagger?.tag(answer.opening) ?? [], answer.moreCount);
  else {
    error.textContent = '';
    showVerdict(answer.result);
    showOpinions(answer.opinions, answer.moreCount);
    showMarks(input.value, answer.opinions);
  }
}

function clear(failure = ''): void {
  answered.clear();
  clearResults();
  showMarks(input.value, []);
  error.textContent = failure;
}

/** Asks one question at a time, so that fast typing leaves no queue, until the page is up to date. */
async function refresh(): Promise<void> {
  if (input.value.length > MAX_TEXT_LENGTH) return clear(describeOverlong(input.value));
  const [name, question] = [chosen, nextQuestion()];
  const reader = readers.get(name) ?? {
    worker: new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    isBusy: false,
  };
  readers.set(name, reader);
  if (reader.isBusy || !question) return;
  reader.isBusy = true;
  try {
    await ask(reader.worker, question, (answer: Answer) => {
      reader.share = answer.topic === 'loading' ? answer.share : undefined;
      if (name !== chosen) return;
      draw(answer);
      if (answer.topic !== 'loading') answered.set(answer.topic, question);
    });
  } catch (failure) {
    // A worker remembers a failed download, so the next try needs a new one.
    reader.worker.terminate();
    readers.delete(name);
    if (name === chosen) clear(`${name}: ${(failure as Error).message}`);
    return;
  }
  reader.isBusy = false;
  if (name === chosen) refresh();
}

function chooseModel(name: ModelName): void {
  chosen = name;
  byId('about-model').textContent = ABOUT[name];
  clear();
  showLoading(name, readers.get(name)?.share);
  refresh();
}

function takeText(): void {
  showMarks(input.value);
  refresh();
}

function sampleButton([name, text]: [string, string]): HTMLElement {
  const button = element('button', '', name);
  button.addEventListener('click', () => {
    input.value = text;
    takeText();
  });
  return button;
}

async function addTags(): Promise<void> {
  try {
    tagger = await loadTagger();
    answered.delete('words');
    refresh();
  } catch {
    byId('words-note').textContent = "Each word's weight. The part-of-speech tagger could not be downloaded.";
  }
}

export function setUpMessagePanel(): void {
  input.value ||= SAMPLES.Praise;
  input.addEventListener('input', takeText);
  // After Back, the browser puts the visitor's text back.
  window.addEventListener('pageshow', () => setTimeout(takeText));
  pipeline.addEventListener('toggle', refresh);
  document.addEventListener('selectionchange', refresh);
  byId('samples').append(...Object.entries(SAMPLES).map(sampleButton));
  fillSegments(byId('models'), MODELS, chooseModel);
  chooseModel(chosen);
  addTags();
}

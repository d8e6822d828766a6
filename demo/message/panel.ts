import { MODELS, type ModelName } from '../../src/base/shipped.js';
import { load, loadTagger, type Model, type Tagger } from '../../src/index.js';
import { byId, element, fillSegments } from '../dom.js';
import { openPipeline } from './pipeline.js';
import { clearResults, showPhrase, showVerdict, showWords } from './results.js';

const SAMPLES = {
  Praise: 'Bit pricey, but the coffee is not bad and the staff are lovely :) #brunch',
  Complaint: '@airline 3 hrs on the runway and u lost my bag AGAIN. never flyin w/ you :(',
  Mixed: 'The food was amazing but the service was painfully slow',
  Plain: 'Doors open at 7:30 tomorrow, tickets at https://example.com',
};

const ABOUT: Record<ModelName, string> = {
  default: 'Our own model, and the one to start with.',
  sentistorm: 'SentiStorm: tags, TF-IDF and lexica, into an RBF support vector machine.',
  sentiklue: 'SentiKLUE: n-grams, negation and lexica, into a linear classifier.',
};

/** The verdict is of the whole text, but drawing more than this on each key would make typing lag. */
const MOST_DRAWN_TOKENS = 300;

const input = byId<HTMLTextAreaElement>('text');
const pipeline = byId<HTMLDetailsElement>('pipeline');
const error = byId('message-error');

interface Opened {
  model: Model;
  showPipeline(text: string): void;
}

const models = new Map<ModelName, Opened>();
let chosen: ModelName = 'default';
let tagger: Tagger | undefined;

function reportFailure(failure: unknown): void {
  clearResults();
  error.textContent = (failure as Error).message;
}

/** Makes a handler that draws with the chosen model, if it has arrived. */
function drawing(draw: (opened: Opened, text: string) => void): () => void {
  return () => {
    const opened = models.get(chosen);
    try {
      if (opened) draw(opened, input.value);
    } catch (failure) {
      reportFailure(failure);
    }
  };
}

const drawPhrase = drawing(({ model }, text) => {
  const { selectionStart: start, selectionEnd: end } = input;
  const phrase = text.slice(start, end).trim();
  showPhrase(phrase, phrase ? model.classifyPhrase(text, start, end) : undefined);
});

const drawAll = drawing(({ model, showPipeline }, text) => {
  error.textContent = '';
  const explanation = model.explain(text);
  const drawn = text.slice(0, explanation.tokens[MOST_DRAWN_TOKENS]?.start);
  showVerdict(explanation);
  showWords(explanation.tokens, MOST_DRAWN_TOKENS, tagger?.tag(text) ?? []);
  if (pipeline.open) showPipeline(drawn);
  drawPhrase();
});

async function chooseModel(name: ModelName): Promise<void> {
  chosen = name;
  byId('about-model').textContent = ABOUT[name];
  if (!models.has(name)) {
    clearResults();
    byId('verdict').textContent = `Loading ${name}…`;
    const model = await load(name);
    models.set(name, { model, showPipeline: await openPipeline(model) });
  }
  drawAll();
}

function sampleButton([name, text]: [string, string]): HTMLElement {
  const button = element('button', '', name);
  button.addEventListener('click', () => {
    input.value = text;
    drawAll();
  });
  return button;
}

async function start(): Promise<void> {
  await chooseModel(chosen);
  tagger = await loadTagger();
  drawAll();
}

export function setUpMessagePanel(): void {
  input.value ||= SAMPLES.Praise;
  input.addEventListener('input', drawAll);
  pipeline.addEventListener('toggle', drawAll);
  document.addEventListener('selectionchange', drawPhrase);
  byId('samples').append(...Object.entries(SAMPLES).map(sampleButton));
  fillSegments(byId('models'), MODELS, (name) => chooseModel(name).catch(reportFailure));
  start().catch(reportFailure);
}

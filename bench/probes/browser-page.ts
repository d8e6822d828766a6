/** Runs in the page of `suites/browser.ts`. */
import Sentiment from 'sentiment';
import { openCalls } from '../calls.js';
import { race } from '../timing.js';

export interface PageTimes {
  /** Messages a second. */
  rates: { model: number; peer: number };
  /** From asking for the model to its first result. */
  loadMilliseconds: number;
  /** What the first texts take, before the engine has compiled the code. */
  firstMilliseconds: { model: number; peer: number };
}

export async function measure(
  libraryUrl: string,
  name: string,
  texts: string[],
  firstCount: number,
): Promise<PageTimes> {
  const start = performance.now();
  const { load }: typeof import('../../src/index.js') = await import(libraryUrl);
  const model = await load(name);
  model.classify('Loving it :)');
  const loadMilliseconds = performance.now() - start;
  const peer = new Sentiment();
  const runners = [
    { name: 'model', run: (text: string) => model.classify(text) },
    { name: 'peer', run: (text: string) => peer.analyze(text) },
  ];
  const [ours, peers] = runners.map(({ run }) => {
    const begun = performance.now();
    for (const text of texts.slice(0, firstCount)) run(text);
    return performance.now() - begun;
  });
  const rates = race(runners, texts) as PageTimes['rates'];
  return { rates, loadMilliseconds, firstMilliseconds: { model: ours, peer: peers } };
}

/** Messages a second, for the rest of the API. */
export async function measureCalls(libraryUrl: string, texts: string[]): Promise<Record<string, number>> {
  return race(await openCalls(await import(libraryUrl)), texts, { seconds: 0.5 });
}

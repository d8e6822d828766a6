/** Runs in the page of `suites/browser.ts`. */
import Sentiment from 'sentiment';
import { RECIPES } from '../../src/base/shipped.js';
import { type Runner, race } from '../timing.js';

export interface PageTimes {
  /** Messages a second, by classifier. */
  rates: Record<string, number>;
  /** From asking for a model to its first result. */
  loadMilliseconds: Record<string, number>;
}

export async function measure(libraryUrl: string, texts: string[]): Promise<PageTimes> {
  const { load }: typeof import('../../src/index.js') = await import(libraryUrl);
  const loadMilliseconds: Record<string, number> = {};
  const runners: Runner<string>[] = [];
  for (const name of RECIPES) {
    const start = performance.now();
    const model = await load(name);
    model.classify('Loving it :)');
    loadMilliseconds[name] = performance.now() - start;
    runners.push({ name, run: (text) => model.classify(text) });
  }
  const peer = new Sentiment();
  runners.push({ name: 'sentiment', run: (text) => peer.analyze(text) });
  return { rates: race(runners, texts), loadMilliseconds };
}

/** `npx tsx models/build/tagger/report.ts` prints the figures of docs/tagger.md. */

import { loadTagger, type Tagger } from '../../../src/model/load-tagger.js';
import { evaluateTagger, trainTagger } from '../../../src/train/recipes/tagger/index.js';
import { arkClusters, SETTINGS, tagged, trainWithArkClusters } from './index.js';
import { type Difference, scoreTokenizer } from './token-scores.js';

/** A difference is of the first kind that its gold tokens fit. */
const DIFFERENCE_KINDS: Record<string, (difference: Difference) => boolean> = {
  'gold keeps a run of signs whole': ({ gold }) => gold.length === 1 && !/[\p{L}\p{N}]/u.test(gold[0]),
  'gold keeps a sign on a word': ({ gold }) => gold.length === 1 && /[^\p{L}\p{N}]/u.test(gold[0]),
  'gold keeps a suffix on a number': ({ gold }) => gold.length === 1,
  'gold splits one token of ours': ({ ours }) => ours.length === 1,
  other: () => true,
};

function percent(share: number): string {
  return (100 * share).toFixed(2);
}

async function reportAccuracy(name: string, tagger: Tagger, set: string): Promise<void> {
  const viterbi = await loadTagger(tagger.toBytes(), { decoder: 'viterbi' });
  const [first, second] = [tagger, viterbi].map((each) => evaluateTagger(each, tagged(set)));
  console.log(
    `${name}, on ${set} (${first.tokens} tokens): greedy ${percent(first.accuracy)}, Viterbi ${percent(second.accuracy)}`,
  );
}

function reportTokenizer(set: 'oct27' | 'daily547'): void {
  const { precision, recall, f1, differences } = scoreTokenizer(set);
  console.log(`tokenizer, on ${set}: precision ${percent(precision)}, recall ${percent(recall)}, F1 ${percent(f1)}`);
  if (set === 'daily547') return;
  const kinds = Object.keys(DIFFERENCE_KINDS);
  const found = differences.map((difference) => kinds.find((kind) => DIFFERENCE_KINDS[kind](difference)));
  for (const kind of kinds) console.log(`  ${kind}: ${found.filter((each) => each === kind).length}`);
}

const development = [...tagged('oct27.train'), ...tagged('oct27.dev')];
await reportAccuracy('shipped', await loadTagger(), 'daily547.conll');
await reportAccuracy("ARK's clusters", await trainWithArkClusters(), 'daily547.conll');
await reportAccuracy('our clusters, train + dev', await trainTagger(development, SETTINGS), 'oct27.test');
await reportAccuracy(
  "ARK's clusters, train + dev",
  await trainTagger(development, { ...SETTINGS, clusters: arkClusters() }),
  'oct27.test',
);
reportTokenizer('oct27');
reportTokenizer('daily547');

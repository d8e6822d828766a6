/** Induces word clusters, and writes them in ARK's format. */
import type { Corpus } from './corpus.js';
import { exchange, nLogN } from './exchange.js';

interface Subtree {
  leaves: number[];
  context: Int32Array;
  total: number;
}

/** How much log-likelihood of their neighbours' classes two subtrees lose by becoming one. */
function lossOfJoining(first: Subtree, second: Subtree): number {
  let loss = nLogN(first.total + second.total) - nLogN(first.total) - nLogN(second.total);
  for (let index = 0; index < first.context.length; index++) {
    const one = first.context[index];
    const other = second.context[index];
    if (one && other) loss -= nLogN(one + other) - nLogN(one) - nLogN(other);
  }
  return loss;
}

/** Joins the classes, the cheapest pair first, into a binary tree, and returns each one's path from its root. */
function pathsOf(contexts: readonly Int32Array[]): string[] {
  const paths = contexts.map(() => '');
  const trees = contexts.map((context, leaf) => ({ leaves: [leaf], context, total: context.reduce((a, b) => a + b) }));
  const losses = trees.map((tree, index) => trees.slice(0, index).map((other) => lossOfJoining(tree, other)));
  const open = new Set(trees.keys());
  while (open.size > 1) {
    let [kept, joined, least] = [0, 0, Number.POSITIVE_INFINITY];
    for (const later of open) {
      for (const earlier of open) {
        if (earlier >= later) break;
        if (losses[later][earlier] < least) [kept, joined, least] = [earlier, later, losses[later][earlier]];
      }
    }
    for (const leaf of trees[kept].leaves) paths[leaf] = `0${paths[leaf]}`;
    for (const leaf of trees[joined].leaves) paths[leaf] = `1${paths[leaf]}`;
    trees[kept] = {
      leaves: [...trees[kept].leaves, ...trees[joined].leaves],
      context: trees[kept].context.map((count, index) => count + trees[joined].context[index]),
      total: trees[kept].total + trees[joined].total,
    };
    open.delete(joined);
    for (const other of open) {
      if (other !== kept)
        losses[Math.max(kept, other)][Math.min(kept, other)] = lossOfJoining(trees[kept], trees[other]);
    }
  }
  return paths;
}

export interface ClusterSettings {
  clusters: number;
  passes: number;
  /** A word in fewer texts than this gets no cluster. */
  leastTexts: number;
}

export function induceClusters({ words, tokens, textCounts }: Corpus, settings: ClusterSettings): string {
  const kept = [...words.keys()].filter((id) => textCounts[id] >= settings.leastTexts);
  kept.sort((first, second) => textCounts[second] - textCounts[first]);
  // All rarer words count as one more word, the first.
  const ranks = new Int32Array(words.length);
  for (const [index, id] of kept.entries()) ranks[id] = index + 1;
  const ranked = tokens.map((id) => ranks[id]);
  const { classes, contexts } = exchange(ranked, kept.length + 1, settings.clusters, settings.passes);
  const paths = pathsOf(contexts);
  return kept.map((id) => `${paths[classes[ranks[id]]]}\t${words[id]}\t${textCounts[id]}\n`).join('');
}

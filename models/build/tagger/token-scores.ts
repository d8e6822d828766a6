/** Compares our tokens with ARK's gold tokens. */
import { readFileSync } from 'node:fs';
import { tokenize } from '../../../src/text/tokenize.js';
import { dataPath, linesOf } from '../data.js';

/** A stretch of a tweet that the two tokenizers cut differently. */
export interface Difference {
  gold: string[];
  ours: string[];
}

export interface TokenScores {
  precision: number;
  recall: number;
  f1: number;
  differences: Difference[];
}

function goldTokensById(set: string): Map<string, string[]> {
  const tweets = readFileSync(dataPath(`pos/${set}.supertsv`), 'utf8')
    .trim()
    .split('\n\n');
  return new Map(
    tweets.map((tweet) => {
      const [head, , ...rows] = tweet.split('\n').map((line) => line.split(/[\t ]+/));
      return [head[1], rows.map(([, token]) => token)];
    }),
  );
}

/** The gold tokens have their entities decoded, so both sides are compared in that form. */
function decoded(token: string): string {
  return tokenize(token)
    .map(({ kind, text, normal }) => (kind === 'emoji' ? text : normal))
    .join('');
}

/** Cuts both lists wherever both have a token boundary. */
function align(gold: string[], ours: string[]): Difference[] {
  const stretches: Difference[] = [];
  let lead = 0;
  for (let [inGold, inOurs] = [0, 0]; inGold < gold.length || inOurs < ours.length;) {
    if (lead === 0) stretches.push({ gold: [], ours: [] });
    const stretch = stretches[stretches.length - 1];
    if (inOurs === ours.length || (lead <= 0 && inGold < gold.length)) {
      stretch.gold.push(gold[inGold]);
      lead += gold[inGold++].length;
    } else {
      stretch.ours.push(ours[inOurs]);
      lead -= ours[inOurs++].length;
    }
  }
  return stretches;
}

/** A token is right if a gold token has the same start and end. */
export function scoreTokenizer(set: 'oct27' | 'daily547'): TokenScores {
  const gold = goldTokensById(set);
  const tweets = linesOf(dataPath(`pos/${set}.raw.jsonl`));
  const stretches = tweets.flatMap((line) => {
    const { id, text } = JSON.parse(line);
    const ours = tokenize(text).map((token) => decoded(token.text));
    return align((gold.get(id) as string[]).map(decoded).filter(Boolean), ours);
  });
  const differences = stretches.filter((stretch) => stretch.gold.join(' ') !== stretch.ours.join(' '));
  const right = stretches.length - differences.length;
  const precision = right / stretches.flatMap((stretch) => stretch.ours).length;
  const recall = right / stretches.flatMap((stretch) => stretch.gold).length;
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall), differences };
}

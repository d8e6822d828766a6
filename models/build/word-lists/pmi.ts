/**
 * Induces a Twitter lexicon from tweets that were labelled by their emoticons, after Mohammad et al. (2013): a term's
 * score is its pointwise mutual information with the positive tweets minus that with the negative ones.
 */
import { HASHTAG, WORD } from '../../../src/text/kinds.js';
import { scan } from '../../../src/text/tokens.js';
import { unlabelled } from '../data.js';

const FEWEST_TWEETS = 8;
/** Added to both counts, so that a rare term does not get an extreme score. */
const PRIOR_TWEETS = 2;
/** The corpus's other characters were mangled in an early change of encoding. */
const ASCII = /^[!-~]+$/;

interface Counts {
  byTerm: Map<string, number>;
  total: number;
}

/** In how many of the tweets each word and hashtag occurs. */
function countTerms(tweets: string[]): Counts {
  const counts: Counts = { byTerm: new Map(), total: 0 };
  for (const tweet of tweets) {
    const tokens = scan(tweet);
    const terms = new Set<string>();
    for (let index = 0; index < tokens.count; index++) {
      if (tokens.kind(index) === WORD || tokens.kind(index) === HASHTAG)
        terms.add(tokens.spelling(index).toLowerCase());
    }
    for (const term of terms) counts.byTerm.set(term, (counts.byTerm.get(term) ?? 0) + 1);
    counts.total += terms.size;
  }
  return counts;
}

/** Lines of term, score, positive tweets and negative tweets: the layout of the NRC lexica. */
export function inducePmiLexicon(): string[] {
  const positive = countTerms(unlabelled(['sentiment140-positive']));
  const negative = countTerms(unlabelled(['sentiment140-negative']));
  const terms = [...new Set([...positive.byTerm.keys(), ...negative.byTerm.keys()])].sort();
  return terms.flatMap((term) => {
    const inPositive = positive.byTerm.get(term) ?? 0;
    const inNegative = negative.byTerm.get(term) ?? 0;
    if (inPositive + inNegative < FEWEST_TWEETS || !ASCII.test(term)) return [];
    const odds = (inPositive + PRIOR_TWEETS) / (inNegative + PRIOR_TWEETS);
    const score = Math.log((odds * negative.total) / positive.total);
    return `${term}\t${score.toFixed(2)}\t${inPositive}\t${inNegative}`;
  });
}

import { type Example, LABELS } from '../../../../src/base/labels.js';
import { Random } from '../../../../src/base/random.js';

const FILLERS = 'the my this train phone garden today was is rather and with on monday café'.split(' ');
/** Made-up words, which no lexicon knows. */
export const CUES = {
  positive: ['zorbly', 'flimsome'],
  neutral: ['quendle', 'vashtick'],
  negative: ['grulp', 'snarvy'],
};

/** Messages whose label is told by one made-up word among fillers. */
export function madeUpMessages(count: number, seed = 1): Example[] {
  const random = new Random(seed);
  const fillers = () => Array.from({ length: 2 + random.below(4) }, () => random.pick(FILLERS)).join(' ');
  return Array.from({ length: count }, (_, index) => {
    const label = LABELS[index % LABELS.length];
    return { text: `${fillers()} ${random.pick(CUES[label])} ${fillers()}`, label };
  });
}

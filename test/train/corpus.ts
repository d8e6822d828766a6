import { Random } from '../../src/base/random.js';

const CUES = {
  positive: ['zorp', 'blim', 'quaz'],
  neutral: ['dunt', 'flem', 'vosk'],
  negative: ['grax', 'snud', 'plit'],
};
const FILLERS = 'the phone train monday office market paper window river garden ticket letter road table'.split(' ');
const ORDER = ['positive', 'neutral', 'negative', 'neutral'];

/** Texts whose label only an invented word gives away. With chance `noise` it is another class's word. */
export function corpus(count, { seed = 1, noise = 0 } = {}) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => {
    const label = ORDER[index % ORDER.length];
    const cue = random.pick(CUES[random.next() < noise ? random.pick(ORDER) : label]);
    const fillers = Array.from({ length: 4 }, () => random.pick(FILLERS));
    // After "the", a cue is tagged as a noun. Tagged as a foreign word, it would be no term to sentistorm.
    return { text: `${fillers[0]} the ${cue} ${fillers.slice(1).join(' ')}`, label };
  });
}

/** The cue of each text, marked as a phrase, before a second cue that misleads. */
export function phraseCorpus(count, seed = 1) {
  const random = new Random(seed);
  return corpus(count, { seed }).map(({ text, label }) => {
    const start = text.split(' ', 2).join(' ').length + 1;
    return { text: `${text} ${random.pick(CUES[random.pick(ORDER)])}`, label, start, end: start + 4 };
  });
}

/** Texts that all differ, and whose labels nothing in them foretells. */
export function arbitraryCorpus(count, seed = 1) {
  return corpus(count, { seed, noise: 1 }).map(({ text, label }, index) => ({
    text: `${text} id${seed}x${index}`,
    label,
  }));
}

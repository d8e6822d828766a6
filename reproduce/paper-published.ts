/** The figures of Evert, Proisl, Greiner and Kabashi (2014), "SentiKLUE: Updating a Polarity Classifier in 48 Hours". */
import type { TestSet } from '../models/build/sentiklue/corpora.js';
import type { Learner } from '../src/train/learners/options.js';
import type { SentiklueOptions, Task } from '../src/train/recipes/sentiklue/options.js';

/** Table 1: the mean F1 of positive and negative, in percent. */
export const OFFICIAL: Record<Task, Record<TestSet, number>> = {
  message: {
    'LiveJournal 2014': 73.99,
    'SMS 2013': 67.4,
    'Twitter 2013': 69.06,
    'Twitter 2014': 67.02,
    Sarcasm: 43.36,
  },
  phrase: {
    'LiveJournal 2014': 85.61,
    'SMS 2013': 85.16,
    'Twitter 2013': 90.11,
    'Twitter 2014': 84.83,
    Sarcasm: 79.32,
  },
};

/** Our copy of subtask A's Twitter 2014 set lacks rows, and the sarcasm sets are too small to compare. */
export const COMPARABLE: Record<Task, TestSet[]> = {
  message: ['LiveJournal 2014', 'SMS 2013', 'Twitter 2013', 'Twitter 2014'],
  phrase: ['LiveJournal 2014', 'SMS 2013', 'Twitter 2013'],
};

/** Table 2, in thousandths: cross-validated F all; then F pos, F neg, F ntr, F all, F p/n and accuracy on DEV and GOLD. */
export const BY_LEARNER: Record<Task, Record<Learner, number[]>> = {
  message: {
    maxent: [727, 724, 651, 772, 735, 688, 734, 731, 650, 750, 726, 691, 725],
    sgd: [725, 728, 645, 773, 736, 686, 734, 733, 656, 749, 727, 695, 726],
    'linear-svm': [702, 687, 604, 743, 700, 646, 701, 699, 599, 716, 689, 649, 690],
    'rbf-svm': [702, 721, 631, 742, 716, 676, 712, 729, 636, 720, 709, 683, 706],
  },
  phrase: {
    maxent: [864, 890, 872, 179, 849, 881, 863, 893, 853, 171, 841, 873, 856],
    sgd: [864, 889, 867, 223, 849, 878, 860, 891, 847, 188, 839, 869, 852],
    'linear-svm': [860, 892, 876, 64, 847, 884, 865, 895, 856, 64, 838, 875, 857],
    'rbf-svm': [855, 890, 873, 24, 842, 881, 862, 892, 853, 14, 832, 872, 854],
  },
};

const STANDARD = ['afinn', 'bingliu', 'mpqa'];
const TWITTER = ['sentiment140', 'nrc-hashtag'];

/** What each row of tables 3 and 4 changes. */
export const VARIANTS = {
  'no bag of words': { without: ['bag-of-words'] },
  'no sentiment lexica': { without: ['lexica'] },
  'no context': { without: ['context'] },
  'no class weights': { classWeights: 'none' },
  'no emoticons': { without: ['emoticons'] },
  'no bigrams': { without: ['bigrams'] },
  'no feature scaling': { standardize: false },
  'no character n-grams': { without: ['characters'] },
  'no negation': { without: ['negation'] },
  'words with f ≥ 2': { minimumFrequency: 2 },
  'words with f ≥ 5': { minimumFrequency: 5 },
  'no standard lexica': { without: STANDARD },
  'no Twitter lexica': { without: TWITTER },
  'no SentiWords': { without: ['sentiwords'] },
  'no hashtag lexica': { without: ['hashtag-lexica'] },
  'no distributional extension': { without: ['distributional'] },
  'no synonym extension': { without: ['wordnet-extension'] },
  'only standard lexica': { without: [...TWITTER, 'sentiwords', 'distributional', 'wordnet-extension'] },
  'only distributional extension': { without: [...STANDARD, ...TWITTER, 'sentiwords', 'wordnet-extension'] },
} satisfies Record<string, SentiklueOptions>;
export type Variant = keyof typeof VARIANTS;

/** Tables 3 and 4: the change in F p/n, in ten-thousandths, on DEV, on each of `TEST_SETS`, and on GOLD. */
export const ABLATIONS: Record<Task, Partial<Record<Variant, number[]>>> = {
  message: {
    'no bag of words': [-502, -344, -807, -316, -335, 511, -430],
    'no sentiment lexica': [-389, -690, -422, -372, -92, 750, -363],
    'no class weights': [-266, -275, -77, -482, -204, -342, -294],
    'no emoticons': [-87, -6, -67, -105, 4, 492, -48],
    'no bigrams': [-35, 10, -105, -12, -96, 956, -28],
    'no feature scaling': [-14, -21, -30, -26, -4, -34, -20],
    'no character n-grams': [-33, 12, 40, -44, -56, 56, -15],
    'no negation': [-14, -16, -49, 2, -12, 351, -2],
    'words with f ≥ 2': [22, 4, 21, -3, 21, 171, 13],
    'no standard lexica': [-152, -245, -234, -124, 35, 586, -124],
    'no Twitter lexica': [-19, -118, -73, -7, -94, 34, -66],
    'no SentiWords': [-9, -34, -15, -5, -75, 165, -17],
    'no hashtag lexica': [5, -45, -39, 35, 11, -302, -5],
    'no distributional extension': [-2, -70, 39, 22, -25, 392, 2],
    'no synonym extension': [-11, -15, -19, 0, 41, 361, 9],
    'only standard lexica': [-120, -88, -101, -108, -95, 439, -94],
    'only distributional extension': [-262, -427, -287, -251, 21, 183, -230],
  },
  phrase: {
    'no bag of words': [-256, -207, -292, -249, -411, -41, -273],
    'no sentiment lexica': [-151, -78, -23, -245, -144, -109, -141],
    'no context': [-22, -105, 17, -57, -171, 390, -62],
    'no negation': [-52, -64, -63, -24, -58, 0, -43],
    'no bigrams': [-22, -14, -46, 7, -33, 208, -14],
    'no character n-grams': [-4, 3, -38, 1, -12, 85, -12],
    'no feature scaling': [1, 9, 5, -2, -29, -41, -4],
    'no emoticons': [25, 16, 38, 12, -62, 0, 4],
    'words with f ≥ 5': [9, 82, 27, 6, -25, 243, 15],
    'no class weights': [59, 104, 37, 50, 0, -145, 40],
    'no standard lexica': [-50, 14, -86, -35, -55, 0, -44],
    'no Twitter lexica': [-24, -9, -38, -24, -52, -85, -31],
    'no hashtag lexica': [-12, 0, -14, -19, -30, -126, -17],
    'no synonym extension': [-4, 21, -25, -9, 2, 0, -7],
    'no SentiWords': [10, 1, 13, -13, 1, 0, -2],
    'no distributional extension': [44, -8, 98, -6, -4, -85, 19],
    'only standard lexica': [-11, -19, 35, -48, -27, -168, -19],
    'only distributional extension': [-94, -35, -117, -104, -57, -338, -89],
  },
};

/** The figures of Illecker (2015), "Real-time Twitter Sentiment Classification based on Apache Storm". */
import type { Label } from '../src/base/labels.js';

/** The order of the classes in the thesis's tables. */
export const CLASSES: Label[] = ['positive', 'negative', 'neutral'];

/** Table 5.3, by gold class and then predicted class. Table 5.4 follows from it. */
export const CONFUSION = {
  positive: { positive: 1033, negative: 146, neutral: 393 },
  negative: { positive: 56, negative: 412, neutral: 133 },
  neutral: { positive: 257, negative: 151, neutral: 1232 },
};

/** Table 4.14. */
export const CLASS_WEIGHTS = { positive: 1.26, negative: 2.96, neutral: 1 };

export const ABLATION_COLUMNS = ['F pos', 'F neg', 'F ntr', 'F all', 'F p/n', 'accuracy'];

/** Table 5.6 as printed, by the group left out. The first three test figures without TF-IDF are recalls, not F. */
export const ABLATION: Record<string, { 'cross-validation': number[]; test: number[] }> = {
  all: {
    'cross-validation': [70.99, 56.63, 74.06, 70.67, 63.81, 70.41],
    test: [70.8, 62.9, 72.51, 70.12, 66.85, 70.21],
  },
  'class-weights': {
    'cross-validation': [71.11, 55.56, 74.59, 71.05, 63.33, 70.66],
    test: [70.21, 56.42, 73.02, 70.23, 63.31, 69.74],
  },
  tfidf: {
    'cross-validation': [67.93, 52.72, 71.57, 67.9, 60.32, 67.56],
    test: [63.8, 73.54, 66.89, 66.34, 63.98, 66.66],
  },
  pos: {
    'cross-validation': [70.73, 56.16, 74.07, 70.53, 63.45, 70.26],
    test: [70.49, 60.14, 71.48, 69.03, 65.31, 69.16],
  },
  afinn: {
    'cross-validation': [70.35, 55.14, 73.67, 70.13, 62.74, 69.81],
    test: [69.52, 61.38, 70.82, 68.57, 65.45, 68.69],
  },
  sentistrength: {
    'cross-validation': [71.08, 55.98, 73.91, 70.55, 63.53, 70.28],
    test: [70.7, 62.18, 72.47, 69.93, 66.44, 70.02],
  },
  'sentistrength-emoticons': {
    'cross-validation': [69.85, 55.44, 73.79, 69.97, 62.65, 69.69],
    test: [69.38, 61.38, 71.8, 69.05, 65.38, 69.1],
  },
  sentiwords: {
    'cross-validation': [71.08, 56.4, 74.2, 70.73, 63.74, 70.47],
    test: [70.03, 60.94, 72.46, 69.51, 65.49, 69.58],
  },
  sentiment140: {
    'cross-validation': [70.36, 56.33, 73.98, 70.42, 63.35, 70.13],
    test: [69.72, 60.51, 72.22, 69.18, 65.11, 69.26],
  },
  bingliu: {
    'cross-validation': [70.77, 56.2, 73.78, 70.41, 63.48, 70.14],
    test: [70.31, 62.61, 72.42, 69.89, 66.46, 69.94],
  },
  mpqa: {
    'cross-validation': [70.84, 56.41, 73.94, 70.52, 63.63, 70.26],
    test: [70.75, 61.59, 72.79, 70.02, 66.17, 70.1],
  },
};

/** Section 5.2.1: tweets a second on one thread. */
export const ONE_THREAD = { ark: 270, gate: 206 };

export const OURS = 'sentiwasm';

export const LIBRARIES = {
  sentiment: [OURS, 'sentiment', 'wink-sentiment', 'wink-nlp', 'vader-sentiment'],
  tagging: [OURS, 'pos', 'wink-nlp'],
} as const;

export type Task = keyof typeof LIBRARIES;

/** The five bolts of the SentiStorm thesis, in order. */
export const STAGES = ['tokenizer', 'preprocessor', 'tagger', 'features', 'svm'] as const;
export type StageName = (typeof STAGES)[number];

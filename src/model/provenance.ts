import type { PartsReader } from '../base/parts.js';

/** Something that a model learned from: a corpus, a word list or another model. */
export type Source = {
  name: string;
  licence?: string;
  rows?: number;
};

/** Where a model came from. */
export type Provenance = {
  sources: Source[];
  seed: number;
  /** The options that it was trained with. */
  settings?: Record<string, string | number | boolean>;
  /** Scores measured when it was built, from 0 to 1, by data set and metric. */
  scores?: Record<string, number>;
};

const MOST_SOURCES = 10_000;

export function readProvenance(file: PartsReader): Provenance {
  const provenance = file.section('provenance');
  for (const source of provenance.sections('sources', MOST_SOURCES)) source.string('name');
  provenance.number('seed', Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  return structuredClone(provenance.parts) as Provenance;
}

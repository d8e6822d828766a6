/** What a file in `suites/` is given, and what it returns. Each suite runs in a process of its own. */
import type { Example } from '../src/base/labels.js';

export interface Workload {
  /** Where the texts are from. */
  origin: 'corpus' | 'file' | 'made-up';
  /** Distinct texts that no shipped model was trained on, in a seeded order. */
  texts: string[];
  /** The labelled texts for the accuracy that stands beside speed. Made-up texts have none. */
  scored?: { name: string; examples: Example[] };
}

export interface Options {
  /** Whether to use large inputs too. Without it, a suite should take about ten seconds. */
  full: boolean;
  /** The user's own file of texts, and its columns. */
  file?: string;
  column?: string;
  labelColumn?: string;
  /** The model that transformers.js runs. */
  transformer: string;
}

export interface Context extends Workload, Options {
  /** An empty folder, which is removed afterwards. */
  scratch: string;
}

export type Row = Record<string, string | number | undefined>;

/** A figure that the project promises: at least `least`, or at most `most`. */
export interface Target {
  name: string;
  value: number;
  least?: number;
  most?: number;
  aim?: number;
}

export interface Table {
  title: string;
  /** The keys are the columns' headings, with their units. Numbers are rounded when they are printed. */
  rows: Row[];
  /** How it was measured, and what was left out because it is not installed. */
  notes?: string[];
  targets?: Target[];
}

export interface Suite {
  run(context: Context): Promise<Table[]>;
}

/** One reader and one writer for CSV, TSV, JSON and plain lines. They use no Node API, so they run in browsers too. */
export { ColumnError } from './layout/columns.js';
export { type Block, describeFault, type Fault, type Format, type Layout } from './layout/layout.js';
export type { ReadOptions } from './layout/sniff.js';
export { openRecords, type Records } from './open.js';
export { parseBlock } from './parse.js';
export { footerOf, headerOf, type Output, planOutput } from './write/output.js';
export { CLASSIFY_FIELDS } from './write/results.js';

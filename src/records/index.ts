/** One reader and one writer for CSV, TSV, JSON and plain lines. They use no Node API, so they run in browsers too. */
export { describeFault, type Fault } from './faults.js';
export { ColumnError } from './layout/columns.js';
export type { Format, Layout } from './layout/layout.js';
export type { ReadOptions } from './layout/sniff.js';
export { openRecords, type Records } from './open.js';
export { parseBlock } from './rows.js';
export { type Output, OutputFile, planOutput } from './write/output.js';

/** One reader and one writer for CSV, TSV, workbooks, JSON and plain lines. They use no Node API, so they run in browsers too. */
export { describeFault, type Fault } from './faults.js';
export { ChoiceError, type Format, type Layout, type ReadOptions } from './layout/layout.js';
export { openRecords, type Records } from './open.js';
export { parseBlock } from './rows.js';
export { type Output, OutputFile, planOutput } from './write/output.js';

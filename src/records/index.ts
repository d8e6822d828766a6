/** One reader and one writer for CSV, TSV, JSON and plain lines. They use no Node API, so they run in browsers too. */
export { type AnnotatedBlock, type Annotator, BlockAnnotator, type Job } from './annotate.js';
export { classifier } from './classifier.js';
export { ColumnError } from './columns.js';
export { type Block, describeFault, type Fault, type Format, type Layout } from './layout.js';
export { openRecords, type Records } from './open.js';
export { footerOf, headerOf, type Output, planOutput } from './output.js';
export { parseBlock } from './parse.js';
export { CLASSIFY_FIELDS } from './results.js';
export type { ReadOptions } from './sniff.js';

/** One reader and one writer for CSV, TSV, JSON and plain lines. They use no Node API, so they run in browsers too. */
export { type AnnotatedBlock, type Annotator, annotateBlock, type Job } from './annotate.js';
export { CLASSIFY_FIELDS, classifier } from './classifier.js';
export { ColumnError } from './columns.js';
export { type Block, describeFault, type Fault, type Format, type Layout, type Row } from './layout.js';
export { openRecords, type Records } from './open.js';
export { footerOf, headerOf, type Output, planOutput } from './output.js';
export { parseBlock } from './parse.js';
export type { ReadOptions } from './sniff.js';

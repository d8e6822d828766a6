import { CLASSIFY_FIELDS } from '../../records/results.js';
import { Digest } from '../../report/digest.js';
import { subjectOf } from '../input-paths.js';
import { loadModel } from '../model.js';
import type { ModelFlags, RowFlags } from '../options.js';
import { checkPaths, runRows } from '../row-run.js';
import { writeWhole } from '../sink.js';

export async function classify(files: string[], flags: RowFlags & ModelFlags & { report?: string }): Promise<void> {
  const paths = checkPaths(files, flags);
  const model = await loadModel(flags);
  const digest = flags.report === undefined ? undefined : new Digest();
  const tally = await runRows(paths, flags, { work: { command: 'classify' }, fields: CLASSIFY_FIELDS, model, digest });
  if (!digest) return;
  const { classifyPage } = await import('../../report/classify-page.js');
  await writeWhole(flags.report, classifyPage(subjectOf(paths), model, tally, digest));
}

import { EXPLAIN_FIELDS } from '../../report/explainer.js';
import { loadModel } from '../model.js';
import type { ModelFlags, RowFlags } from '../options.js';
import { isStandardOutput } from '../output-paths.js';
import { checkPaths, runRows } from '../row-run.js';

export async function explain(files: string[], flags: RowFlags & ModelFlags): Promise<void> {
  const paths = checkPaths(files, flags);
  const model = await loadModel(flags);
  const work = { command: 'explain', isColoured: isStandardOutput(flags.out) && wantsColour() } as const;
  await runRows(paths, { ...flags, phrases: false }, { work, fields: EXPLAIN_FIELDS, model, hasDisplay: true });
}

function wantsColour(): boolean {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  if (FORCE_COLOR) return FORCE_COLOR !== '0';
  return process.stdout.isTTY && !NO_COLOR && TERM !== 'dumb';
}

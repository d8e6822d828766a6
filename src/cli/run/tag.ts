import { loadTagger, type TaggerOptions } from '../../model/load-tagger.js';
import { TAG_FIELDS } from '../../report/tagging.js';
import type { RowFlags } from '../options.js';
import { checkPaths, runRows } from '../row-run.js';

export async function tag(files: string[], flags: RowFlags & TaggerOptions & { model?: string }): Promise<void> {
  const paths = checkPaths(files, flags);
  const tagger = await loadTagger(flags.model);
  const work = { command: 'tag', tagger: tagger.toBytes(), decoder: flags.decoder } as const;
  await runRows(paths, { ...flags, phrases: false }, { work, fields: TAG_FIELDS, hasDisplay: true });
}

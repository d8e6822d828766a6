import type { Parts } from '../../base/parts.js';
import type { Lexicon } from '../../lexicon/lexicon.js';
import { unpackLexica } from '../../lexicon/pack.js';
import { readLexica } from '../../lexicon/read.js';
import { LexiconTable } from '../../lexicon/table.js';
import { loadTagger } from '../../model/load-tagger.js';
import type { Source } from '../../model/provenance.js';
import { openModelFile } from '../../model/source.js';
import type { SentistormOptions } from './options.js';

/** What a SentiStorm model holds but does not learn from its examples. */
export interface Resources {
  /** What `packLanguage` made. */
  language: Parts;
  tagger: Parts;
  taggerSources: Source[];
  lexica: Lexicon[];
}

export async function readTagger(
  source?: SentistormOptions['tagger'],
): Promise<Omit<Resources, 'language' | 'lexica'>> {
  const tagger = typeof source === 'object' && 'tagTokens' in source ? source : await loadTagger(source);
  return { tagger: tagger.file.section('tagger').parts, taggerSources: tagger.info.provenance.sources };
}

/** The shipped model's resources, with the user's lexica and tagger. */
export async function readResources(options: SentistormOptions): Promise<Resources> {
  const shipped = await openModelFile('sentistorm', async (file) => file.section('scorer'));
  const own = options.shippedLexica === false ? [] : unpackLexica(new LexiconTable(shipped.section('lexica')));
  return {
    language: shipped.section('language').parts,
    lexica: await readLexica([...own, ...(options.lexica ?? [])]),
    ...(await readTagger(options.tagger)),
  };
}

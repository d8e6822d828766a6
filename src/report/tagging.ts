import type { Tagger } from '../model/load-tagger.js';
import type { Annotator } from '../records/annotate.js';
import { TOKENS_FIELD } from '../records/results.js';
import { printable } from './terminal.js';

export const TAG_FIELDS = [TOKENS_FIELD];

/** Its text output is `word/TAG`, a message a line. */
export function tagging(tagger: Tagger): Annotator {
  return (texts) => ({
    writeTokens: (index, out) => out.write(JSON.stringify(tagger.tag(texts.at(index)))),
    display: (index) =>
      printable(
        tagger
          .tag(texts.at(index))
          .map(({ text, tag }) => `${text}/${tag}`)
          .join(' '),
      ),
  });
}

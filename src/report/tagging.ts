import type { Tagger } from '../model/load-tagger.js';
import type { Annotator } from '../records/annotate.js';
import type { Field } from '../records/output.js';
import { printable } from './terminal.js';

export const TAG_FIELDS: Field[] = [{ name: 'tokens', kind: 'json' }];

/** Its text output is `word/TAG`, a message a line. */
export function tagging(tagger: Tagger): Annotator {
  return (rows) => ({
    values: (index) => [JSON.stringify(tagger.tag(rows[index].text))],
    display: (index) =>
      printable(
        tagger
          .tag(rows[index].text)
          .map(({ text, tag }) => `${text}/${tag}`)
          .join(' '),
      ),
  });
}

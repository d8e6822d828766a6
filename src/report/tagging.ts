import type { Annotator } from '../annotate/annotate.js';
import { writeTokenList } from '../annotate/token-list.js';
import type { Tagger } from '../model/load-tagger.js';
import { TOKENS_FIELD } from '../records/write/results.js';
import type { TaggedToken } from '../tagger/text-tagger.js';
import { printable } from './terminal.js';

export const TAG_FIELDS = [TOKENS_FIELD];

/** Its text output is `word/TAG`, a message a line. */
export function tagging(tagger: Tagger): Annotator {
  return (texts) => ({
    writeTokens: (index, out, isInCell) => writeTokenList(out, tagger.tag(texts.at(index)), isInCell),
    display: (index) => display(tagger.tag(texts.at(index))),
  });
}

function display(tokens: TaggedToken[]): string {
  let line = '';
  for (const { text, tag } of tokens) line += `${line && ' '}${text}/${tag}`;
  return printable(line);
}

import { hasData } from '../../models/build/data.js';
import { tagged } from '../../models/build/tagger/index.js';
import { tokenize } from '../../src/text/tokenize.js';
import type { Context, Row, Table } from '../suite.js';
import { openTaggers, type Piece, type TaggerEntry, TEXT_TAGGERS, TOKEN_TAGGERS } from '../taggers.js';
import { fastest, race } from '../timing.js';
import { wordClassAccuracy } from '../word-classes.js';

const NOTES = [
  "Every tagger's rate counts the tokens that `tokenize` finds.",
  'The tag sets differ, so accuracy is on seven broad word classes, over the all-letter words of Daily547 that have one. Only our tagger was trained on tweets.',
];

export async function run({ texts }: Context): Promise<Table[]> {
  const tokenLists = texts.map((text) => tokenize(text).map((token) => token.text));
  const tokenTaggers = await openTaggers(TOKEN_TAGGERS);
  const textTaggers = await openTaggers(TEXT_TAGGERS);
  const rates = {
    ...race(tokenTaggers, tokenLists, { size: (tokens) => tokens.length }),
    ...race(textTaggers, texts, { size: (text) => tokenize(text).length }),
  };

  const gold = hasData ? tagged('daily547.conll') : undefined;
  const rowOf = <Input>(
    { name, tagSet }: TaggerEntry<Input>,
    input: string,
    piecesOf: (tokens: string[]) => Piece[],
  ): Row => ({
    tagger: name,
    input,
    'tokens/s': rates[name],
    'word class accuracy %': gold && wordClassAccuracy(gold, tagSet, piecesOf),
  });
  const rows = [
    ...tokenTaggers.map((tagger) => rowOf(tagger, 'tokens', tagger.pieces)),
    ...textTaggers.map((tagger) => rowOf(tagger, 'text', (tokens) => tagger.pieces(tokens.join(' ')))),
  ];
  const peers = [...tokenTaggers, ...textTaggers].filter(({ tagSet }) => tagSet !== 'ark').map(({ name }) => name);
  const targets = [
    { name: 'tagTokens / the fastest peer', value: rates.tagTokens / fastest(rates, peers), least: 4.5, aim: 6 },
    { name: 'tag / wink-nlp', value: rates.tag / rates['wink-nlp'], least: 12, aim: 20 },
  ];
  return [{ title: 'Tagging, one thread', rows, notes: NOTES, targets }];
}

/** The part-of-speech taggers: those that take tokens, and those that take raw text. */
import type { Tag } from '../src/tagger/tags.js';
import { openWinkNlp } from './classifiers.js';
import { requirePeer, sentiwasm } from './packages.js';
import type { Runner } from './timing.js';

/** A piece of the input and its tag. */
export type Piece = [text: string, tag: string];

export interface TaggerEntry<Input> extends Runner<Input> {
  tagSet: 'ark' | 'penn' | 'universal';
  /** The result of `run` in a common form. It is not timed. */
  pieces(input: Input): Piece[];
}

type Opener<Input> = () => Promise<Omit<TaggerEntry<Input>, 'name'>>;

function entry<Input, Output>(
  tagSet: TaggerEntry<Input>['tagSet'],
  run: (input: Input) => Output,
  toPieces: (output: Output, input: Input) => Piece[],
): Omit<TaggerEntry<Input>, 'name'> {
  return { tagSet, run, pieces: (input) => toPieces(run(input), input) };
}

function ourTokenTagger(decoder: 'greedy' | 'viterbi'): Opener<string[]> {
  return async () => {
    const tagger = await (await sentiwasm()).loadTagger('tagger', { decoder });
    const toPieces = (tags: Tag[], tokens: string[]): Piece[] => tags.map((tag, index) => [tokens[index], tag]);
    return entry('ark', (tokens) => tagger.tagTokens(tokens), toPieces);
  };
}

interface NaturalBrill {
  Lexicon: new (language: string, tag: string, capitalisedTag: string) => object;
  RuleSet: new (language: string) => object;
  BrillPOSTagger: new (
    lexicon: object,
    rules: object,
  ) => { tag(tokens: string[]): { taggedWords: { token: string; tag: string }[] } };
}

export const TOKEN_TAGGERS: Record<string, Opener<string[]>> = {
  tagTokens: ourTokenTagger('greedy'),
  'tagTokens, Viterbi': ourTokenTagger('viterbi'),
  pos: async () => {
    const tagger = new (requirePeer<{ Tagger: new () => { tag(tokens: string[]): Piece[] } }>('pos').Tagger)();
    return entry(
      'penn',
      (tokens) => tagger.tag(tokens),
      (pieces) => pieces,
    );
  },
  natural: async () => {
    // The package's main entry also loads its database clients.
    const { BrillPOSTagger, Lexicon, RuleSet } = requirePeer<NaturalBrill>('natural/lib/natural/brill_pos_tagger');
    const tagger = new BrillPOSTagger(new Lexicon('EN', 'NN', 'NNP'), new RuleSet('EN'));
    return entry(
      'penn',
      (tokens) => tagger.tag(tokens),
      ({ taggedWords }) => taggedWords.map(({ token, tag }) => [token, tag]),
    );
  },
  'wink-pos-tagger': async () => {
    const tagger =
      requirePeer<() => { tagRawTokens(tokens: string[]): { value: string; pos: string }[] }>('wink-pos-tagger')();
    return entry(
      'penn',
      (tokens) => tagger.tagRawTokens(tokens),
      (tagged) => tagged.map(({ value, pos }) => [value, pos]),
    );
  },
};

interface CompromiseDocument {
  compute(layer: 'penn'): { termList(): { text: string; penn: string }[] };
}

export const TEXT_TAGGERS: Record<string, Opener<string>> = {
  tag: async () => {
    const tagger = await (await sentiwasm()).loadTagger();
    return entry(
      'ark',
      (text) => tagger.tag(text),
      (tokens) => tokens.map(({ text, tag }) => [text, tag]),
    );
  },
  'wink-nlp': async () => {
    const nlp = openWinkNlp(['pos']);
    const toPieces = (tags: string[], text: string): Piece[] =>
      nlp
        .readDoc(text)
        .tokens()
        .out()
        .map((token, index) => [token, tags[index]]);
    return entry('universal', (text) => nlp.readDoc(text).tokens().out(nlp.its.pos), toPieces);
  },
  compromise: async () => {
    const nlp = requirePeer<(text: string) => CompromiseDocument>('compromise/two');
    return entry(
      'penn',
      (text) => nlp(text),
      (document) =>
        document
          .compute('penn')
          .termList()
          .map(({ text, penn }) => [text, penn]),
    );
  },
};

export async function openTaggers<Input>(
  openers: Record<string, Opener<Input>>,
  names = Object.keys(openers),
): Promise<TaggerEntry<Input>[]> {
  return Promise.all(names.map(async (name) => ({ name, ...(await openers[name]()) })));
}

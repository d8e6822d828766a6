import { DataError, describeType, UsageError } from '../base/errors.js';
import type { PartsReader } from '../base/parts.js';
import { RECIPES, type RecipeName } from '../base/shipped.js';
import type { Decoder } from '../core/memm.js';
import type { Tag } from '../tagger/tags.js';
import type { TaggedToken, TextTagger } from '../tagger/text-tagger.js';
import { encodeParts } from './format.js';
import { type Provenance, readProvenance } from './provenance.js';
import { type ModelSource, openModelFile } from './source.js';

export interface TaggerOptions {
  /** `'greedy'`, the default, settles each tag in turn. `'viterbi'` finds the likeliest sequence, and is slower. */
  decoder?: Decoder;
}

export interface TaggerInfo {
  recipe: 'tagger';
  provenance: Provenance;
}

/** A loaded part-of-speech tagger. Every method answers at once, and its result depends on nothing but its input. */
export class Tagger {
  /** Where the tagger came from. */
  readonly info: TaggerInfo;
  readonly #file: PartsReader;
  readonly #tagger: TextTagger;

  /** @internal Taggers come from `loadTagger` and `trainTagger`. */
  constructor(file: PartsReader, tagger: TextTagger) {
    this.info = { recipe: 'tagger', provenance: readProvenance(file) };
    this.#file = file;
    this.#tagger = tagger;
  }

  /**
   * Splits a message as `tokenize` does, and tags each token.
   * @throws TypeError if `text` is no string, RangeError if it is longer than 1 MiB.
   */
  tag(text: string): TaggedToken[] {
    return this.#tagger.tag(text);
  }

  /**
   * Tags the words of a message that is already split.
   * @example tagger.tagTokens(['ikr', 'smh']) // ['!', 'G']
   */
  tagTokens(tokens: readonly string[]): Tag[] {
    return this.#tagger.tagTokens(tokens);
  }

  /** The model file, which `loadTagger` reads. */
  toBytes(): Uint8Array {
    return encodeParts(this.#file.parts);
  }

  /** @internal The checked contents of the model file. */
  get file(): PartsReader {
    return this.#file;
  }
}

/**
 * Loads the shipped part-of-speech tagger, or a tagger's file by its path, URL or bytes.
 * @throws DataError if the file is missing, cut short, damaged or of a newer format.
 */
export async function loadTagger(source: ModelSource = 'tagger', options: TaggerOptions = {}): Promise<Tagger> {
  if (describeType(options) !== 'object') {
    throw new UsageError(`the options must be an object, not ${describeType(options)}`);
  }
  const { decoder = 'greedy', ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown) throw new UsageError(`a tagger has no option "${unknown}"; its only option is "decoder"`);
  if (decoder !== 'greedy' && decoder !== 'viterbi') {
    throw new UsageError(`the decoder must be greedy or viterbi, not "${String(decoder)}"`);
  }
  return openModelFile(source, (file) => openTagger(file, decoder));
}

/** Makes a tagger from a file's parts, or from a trainer's, which thus pass the same checks. */
export async function openTagger(file: PartsReader, decoder: Decoder = 'greedy'): Promise<Tagger> {
  if (RECIPES.includes(file.parts.recipe as RecipeName)) {
    throw new DataError('this is a sentiment model, not a part-of-speech tagger');
  }
  file.choice('recipe', ['tagger']);
  // The tagger's code is fetched only when it is needed.
  const { TextTagger } = await import('../tagger/text-tagger.js');
  return new Tagger(file, await TextTagger.open(file.section('tagger'), decoder));
}

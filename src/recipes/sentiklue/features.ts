import { CLASS_COUNT } from '../../base/labels.js';
import type { PartsReader } from '../../base/parts.js';
import { type CharacterModels, createCharacterModels, type Grams, MOST_GRAMS } from '../../core/characters.js';
import type { FeatureRow, RowShape } from '../../core/feature-row.js';
import type { Tokens } from '../../text/tokens.js';
import { Bag } from './bag.js';
import { Dictionary } from './dictionary.js';
import { NORMAL_TEXT_CAPACITY, NormalText } from './normal-text.js';

/**
 * The features of SentiKLUE (Evert et al. 2014) for a message or a phrase. The sparse ones are the bag of words. The
 * dense ones are the word lists' counts, then three cross-entropies if there are character models, then the
 * message's three probabilities if there is a context.
 */
export class Features {
  readonly shape: RowShape;
  readonly entropiesAt: number;
  readonly hasContext: boolean;
  private readonly contextAt: number;
  private readonly text: NormalText;
  private readonly dictionary: Dictionary;
  private readonly bag: Bag;

  private constructor(
    parts: PartsReader,
    private readonly characters?: CharacterModels,
  ) {
    this.text = new NormalText(characters?.text);
    this.dictionary = new Dictionary(parts.section('dictionary'));
    this.bag = new Bag(parts.section('bag'), this.dictionary.words.size);
    this.hasContext = parts.flag('hasContext');
    this.entropiesAt = this.dictionary.countColumns;
    this.contextAt = this.entropiesAt + (characters ? CLASS_COUNT : 0);
    this.shape = { denseCount: this.contextAt + (this.hasContext ? CLASS_COUNT : 0), sparseCount: this.bag.size };
  }

  static async open(parts: PartsReader): Promise<Features> {
    if (!parts.has('characters')) return new Features(parts);
    const grams = readGrams(parts.section('characters'));
    return new Features(parts, await createCharacterModels(grams, NORMAL_TEXT_CAPACITY));
  }

  /** Writes all features but the context. */
  extract(tokens: Tokens, first: number, end: number, row: FeatureRow): void {
    const text = this.text.write(tokens, first, end);
    this.dictionary.read(text, row.dense);
    this.bag.fill(this.dictionary.terms, text.count, row);
    this.characters?.crossEntropies(text.length, row.dense, this.entropiesAt);
  }

  setContext(probabilities: Float64Array, row: FeatureRow): void {
    if (this.hasContext) row.dense.set(probabilities, this.contextAt);
  }
}

function readGrams(parts: PartsReader): Grams {
  const lastBytes = parts.array('lastBytes', Uint8Array);
  parts.check(lastBytes.length > 0 && lastBytes.length <= MOST_GRAMS, 'lastBytes', 'is empty or too long');
  return {
    lastBytes,
    childCounts: parts.array('childCounts', Uint8Array, lastBytes.length),
    costs: parts.array('costs', Uint8Array, CLASS_COUNT * lastBytes.length),
  };
}

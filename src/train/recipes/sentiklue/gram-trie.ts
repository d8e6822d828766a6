import type { GramLinks } from '../../../core/character-costs.js';
import { MOST_GRAMS } from '../../../core/characters.js';
import { PairTable } from '../../../recipes/sentiklue/pair-table.js';
import { BYTE_CLASSES, DIGIT } from '../../../text/bytes.js';
import { Frequencies, type Privacy } from '../frequencies.js';

const ROOT = 0;
/** Ten thousand tweets have nearly this many n-grams. */
const FIRST_CAPACITY = 500_000;

export interface PrunedTrie {
  links: GramLinks;
  childCounts: Uint8Array;
  lastBytes: Uint8Array;
  /** Every n-gram that was kept occurs at least this often. */
  fewest: number;
}

/** Every byte n-gram of some texts, up to a length. Node 0 is the empty one; a node comes after its suffix. */
export class GramTrie {
  private readonly children: PairTable;
  private readonly lengths = [0];
  private readonly histories = [ROOT];
  private readonly suffixes = [ROOT];
  private readonly lastBytes = [0];

  constructor(
    private readonly longest: number,
    textBytes: number,
  ) {
    this.children = new PairTable(Math.min(textBytes, FIRST_CAPACITY));
  }

  /** Adds a text's n-grams, and writes the longest one that ends at each of its bytes to `nodes`. */
  add(text: Uint8Array, nodes: Int32Array): void {
    let history = ROOT;
    for (let position = 0; position < text.length; position++) {
      const node = this.child(history, text[position]);
      nodes[position] = node;
      history = position + 1 < this.longest ? node : this.suffixes[node];
    }
  }

  /** Which n-grams a model may keep. Example `e` has the `nodes` from `starts[e]` up to `starts[e + 1]`. */
  publicGrams(nodes: Int32Array, starts: number[], messages: Int32Array, privacy: Privacy): (node: number) => boolean {
    const frequencies = new Frequencies(messages);
    for (let example = 0; example < messages.length; example++) {
      for (let position = starts[example]; position < starts[example + 1]; position++) {
        // The suffixes of a common n-gram are common.
        for (
          let node = nodes[position];
          node !== ROOT && !frequencies.isCommon(node, privacy);
          node = this.suffixes[node]
        ) {
          frequencies.note(node, example);
        }
      }
    }
    const digitsOf = (node: number): number =>
      node === ROOT ? 0 : digitsOf(this.histories[node]) + Number(BYTE_CLASSES[this.lastBytes[node]] === DIGIT);
    return (node) => frequencies.isCommon(node, privacy) && digitsOf(node) <= privacy.mostDigits;
  }

  /**
   * Keeps the public n-grams that occur at least `least` times among `nodes`, or more often if they would be too many.
   * Each of `nodes` is replaced by the pruned trie's node for its longest suffix.
   */
  prune(nodes: Int32Array, least: number, isPublic: (node: number) => boolean): PrunedTrie {
    const counts = new Int32Array(this.suffixes.length);
    for (let position = 0; position < nodes.length; position++) counts[nodes[position]]++;
    for (let node = counts.length - 1; node > ROOT; node--) counts[this.suffixes[node]] += counts[node];
    for (let node = 1; node < counts.length; node++) if (counts[node] >= least && !isPublic(node)) counts[node] = 0;
    const frequent = counts.filter((count) => count >= least).sort();
    const fewest = frequent.length > MOST_GRAMS ? frequent[frequent.length - MOST_GRAMS - 1] + 1 : least;

    const keptSuffixes = new Int32Array(counts.length);
    const kept = this.breadthFirst((node) => counts[node] >= fewest, keptSuffixes);
    for (let node = 1; node < counts.length; node++) keptSuffixes[node] ||= keptSuffixes[this.suffixes[node]];
    for (let position = 0; position < nodes.length; position++) nodes[position] = keptSuffixes[nodes[position]];
    const links = {
      lengths: new Uint8Array(kept.map((node) => this.lengths[node])),
      histories: new Int32Array(kept.map((node) => keptSuffixes[this.histories[node]])),
      suffixes: new Int32Array(kept.map((node) => keptSuffixes[this.suffixes[node]])),
    };
    const childCounts = new Uint8Array(kept.length);
    for (let node = 1; node < kept.length; node++) childCounts[links.histories[node]]++;
    const lastBytes = new Uint8Array(kept.map((node) => this.lastBytes[node]));
    return { links, childCounts, lastBytes, fewest };
  }

  private child(history: number, byte: number): number {
    const known = this.children.find(history, byte);
    if (known >= 0) return known + 1;
    const suffix = history === ROOT ? ROOT : this.child(this.suffixes[history], byte);
    this.lengths.push(this.lengths[history] + 1);
    this.histories.push(history);
    this.suffixes.push(suffix);
    this.lastBytes.push(byte);
    return this.children.add(history, byte) + 1;
  }

  /** The chosen nodes, by length and then by spelling. Writes each one's place in that order to `places`. */
  private breadthFirst(isChosen: (node: number) => boolean, places: Int32Array): number[] {
    const { histories, lastBytes } = this;
    const levels = Array.from({ length: this.longest }, (): number[] => []);
    for (let node = 1; node < places.length; node++) {
      if (isChosen(node)) levels[this.lengths[node] - 1].push(node);
    }
    const ordered = [ROOT];
    for (const level of levels) {
      level.sort((a, b) => places[histories[a]] - places[histories[b]] || lastBytes[a] - lastBytes[b]);
      for (const node of level) places[node] = ordered.push(node) - 1;
    }
    return ordered;
  }
}

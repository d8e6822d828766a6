/** How well a model judges targets that it is given, and finds them itself. */
import { type Example, LABELS } from '../../src/base/labels.js';
import type { Model, Part } from '../../src/index.js';
import { targets } from './data.js';

type Target = Required<Example>;

/** The sets that mark every thing, and so can score a finder of things. */
export const OPINION_SETS = [
  'targets/mams/dev',
  'evaluation-only/targets/restaurants',
  'evaluation-only/targets/laptops',
];

export function targetsByText(set: string): Map<string, Target[]> {
  const byText = new Map<string, Target[]>();
  for (const target of targets(set)) byText.set(target.text, [...(byText.get(target.text) ?? []), target]);
  return byText;
}

export function scoreTargets(model: Model, set: string): { accuracy: number; macroRecall: number } {
  const verdicts = [...targetsByText(set)].flatMap(([text, gold]) =>
    model.classifyTargets(text, gold).map(({ label }, index) => ({ gold: gold[index].label, label })),
  );
  const shareRight = (some: typeof verdicts): number =>
    some.filter(({ gold, label }) => gold === label).length / some.length;
  const recalls = LABELS.map((label) => shareRight(verdicts.filter(({ gold }) => gold === label)));
  return { accuracy: shareRight(verdicts), macroRecall: recalls.reduce((sum, recall) => sum + recall) / LABELS.length };
}

/** F1 against the positive and negative targets. A hit overlaps one and has its label; each target is hit at most once. */
export class OpinionScore {
  private hits = 0;
  private exactHits = 0;
  private found = 0;
  private wanted = 0;

  add(opinions: readonly Part[], gold: readonly Target[]): void {
    const left = new Set(gold.filter(({ label }) => label !== 'neutral'));
    this.found += opinions.length;
    this.wanted += left.size;
    for (const { start, end, label } of opinions) {
      const hit = [...left].find((target) => target.label === label && target.start < end && start < target.end);
      if (!hit) continue;
      left.delete(hit);
      this.hits++;
      if (hit.start === start && hit.end === end) this.exactHits++;
    }
  }

  get precision(): number {
    return this.hits / this.found;
  }

  get recall(): number {
    return this.hits / this.wanted;
  }

  /** F1 gains from things that are too long. This share of the hits, which have just their target's words, does not. */
  get exactness(): number {
    return this.exactHits / this.hits;
  }

  get f1(): number {
    return (2 * this.hits) / (this.found + this.wanted);
  }
}

export function scoreOpinions(model: Model, set: string): OpinionScore {
  const score = new OpinionScore();
  for (const [text, gold] of targetsByText(set)) score.add(model.opinions(text), gold);
  return score;
}

import { CLASS_COUNT, LABELS, type Label, likeliest } from '../base/labels.js';
import type { Model } from '../model/model.js';
import type { PlacedExample } from '../records/examples.js';
import type { Evaluation, Metrics } from '../train/index.js';
import { predictExamples } from '../train/metrics/evaluate.js';
import { ratio } from '../train/metrics/scores.js';
import { calibrationPlot } from './calibration-plot.js';
import { wordingOf } from './digest.js';
import { type Heading, HIGHLIGHT_KEY, type Html, highlighted, html, htmlTable, page } from './html.js';
import { counted, grouped, points } from './numbers.js';
import { classTable, foldTable, METRIC_TITLES } from './score-tables.js';

const HEADLINE = ['accuracy', 'macroRecall', 'fPosNeg', 'fAll'] as const;
/** Of each kind, such as a negative text that was called positive. */
const LISTED_MISTAKES = 4;

/** The page for `evaluate --report`. */
export function evaluatePage(
  { subject, modelName, leftOut }: Heading,
  evaluation: Evaluation,
  model: Model,
  examples: PlacedExample[],
  areTargets = false,
): string {
  const subtitle = [`${counted(evaluation.count, 'example')}, read by ${modelName}`, ...leftOut].join('; ');
  return page(
    `Evaluation on ${subject}`,
    subtitle,
    html`${scoreSections(evaluation)}${mistakesSection(model, examples, areTargets)}`,
  );
}

/** Cross-validation leaves no one model whose mistakes could be explained, so its page lists the folds instead. */
export function crossValidationPage(
  { subject, modelName, leftOut }: Heading,
  evaluation: Evaluation,
  folds: Metrics[],
): string {
  const body = html`${scoreSections(evaluation)}<section><h2>Folds</h2>${htmlTable(foldTable(folds))}</section>`;
  return page(
    `Cross-validation on ${subject}`,
    [`${counted(evaluation.count, 'example')} in ${folds.length} folds of ${modelName}`, ...leftOut].join('; '),
    body,
  );
}

function scoreSections(evaluation: Evaluation): Html {
  const figures = HEADLINE.map(
    (name) => html`<div>${METRIC_TITLES[name]}<b>${points(evaluation[name])}%</b>
<small>${evaluation.intervals[name].map((bound) => points(bound)).join(' to ')}</small></div>`,
  );
  return html`<section><h2>Scores</h2><p class="note">Each with its 95% bootstrap interval.</p><div class="figures">${figures}</div></section>
<div class="columns">
<section><h2>Confusion matrix</h2><p class="note">A row is a gold label, a column a prediction.</p>${confusionMatrix(evaluation)}
<h3>Classes</h3>${htmlTable(classTable(evaluation))}</section>
<section><h2>Calibration</h2>
<p class="note">On the dashed line, probabilities mean what they say. The mean gap is
${points(evaluation.calibration.error)} points, with classes weighted equally.</p>${calibrationPlot(evaluation.calibration)}</section>
</div>`;
}

function confusionMatrix({ confusion, classes }: Metrics): Html {
  const cell = (gold: Label, predicted: Label): Html => {
    const share = ratio(confusion[gold][predicted], classes[gold].gold);
    return html`<td class="${gold === predicted ? 'positive' : 'negative'}" style="--strength:${share.toFixed(2)}">
<b>${grouped(confusion[gold][predicted])}</b><small>${points(share)}%</small></td>`;
  };
  const rows = LABELS.map(
    (gold) => html`<tr><th scope="row">${gold}</th>${LABELS.map((predicted) => cell(gold, predicted))}</tr>`,
  );
  return html`<table class="confusion"><thead><tr><th></th>${LABELS.map((label) => html`<th scope="col">${label}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table>`;
}

function mistakesSection(model: Model, examples: PlacedExample[], areTargets: boolean): Html {
  const probabilities = predictExamples(model, examples, areTargets);
  const predictions = examples.map((example, index) => {
    const at = CLASS_COUNT * index;
    const predicted = likeliest(probabilities, at);
    return { example, label: LABELS[predicted], confidence: probabilities[at + predicted] };
  });
  const kinds = LABELS.flatMap((gold) =>
    LABELS.filter((label) => label !== gold).map((label) => ({
      gold,
      label,
      mistakes: predictions.filter((one) => one.example.label === gold && one.label === label),
    })),
  );
  const lists = kinds
    .filter(({ mistakes }) => mistakes.length > 0)
    .sort((one, other) => other.mistakes.length - one.mistakes.length)
    .map(({ gold, label, mistakes }) => {
      const items = mostConfident(mistakes, areTargets).map(
        ({ example, confidence }) => html`<li>${exampleText(model, example, areTargets)}
<small>${points(confidence)}% ${label} · ${example.file.replace(/.*[\\/]/, '')}:${example.line}</small></li>`,
      );
      return html`<div><h3><span class="label ${gold}">${gold}</span>, but called <span class="label ${label}">${label}</span>
<small>${counted(mistakes.length, 'time')}</small></h3><ol>${items}</ol></div>`;
    });
  const body =
    lists.length > 0
      ? html`<p class="note">${areTargets && examples[0].start !== undefined ? 'The target is underlined.' : HIGHLIGHT_KEY}</p><div class="columns">${lists}</div>`
      : html`<p>There are none.</p>`;
  return html`<section><h2>The most confident mistakes of each kind</h2>${body}</section>`;
}

/** A retweet, or a copy with another link or name, is a repeat. */
function mostConfident<T extends { example: PlacedExample; confidence: number }>(
  mistakes: T[],
  areTargets: boolean,
): T[] {
  const distinct = new Map<string, T>();
  for (const mistake of mistakes.toSorted((one, other) => other.confidence - one.confidence)) {
    const { text, start, end } = mistake.example;
    const key = wordingOf(areTargets ? text : text.slice(start, end));
    if (!distinct.has(key) && distinct.set(key, mistake).size === LISTED_MISTAKES) break;
  }
  return [...distinct.values()];
}

/** A phrase or a target is underlined in its message. A phrase's words are weighed as a message of their own. */
function exampleText(model: Model, { text, start, end }: PlacedExample, areTargets: boolean): Html {
  const scored = text.slice(start, end);
  const marked = areTargets && start !== undefined ? html`${scored}` : highlighted(scored, model.explain(scored));
  return start === undefined
    ? marked
    : html`<span class="message">${text.slice(0, start)}<u>${marked}</u>${text.slice(end)}</span>`;
}

import { CLASS_COUNT, LABELS, type Label, likeliest } from '../base/labels.js';
import type { Model } from '../model/model.js';
import type { PlacedExample } from '../records/examples.js';
import type { Evaluation, Metrics } from '../train/index.js';
import { predictExamples } from '../train/metrics/evaluate.js';
import { ratio } from '../train/metrics/scores.js';
import { calibrationPlot } from './calibration-plot.js';
import { HIGHLIGHT_KEY, type Html, highlighted, html, htmlTable, page } from './html.js';
import { counted, grouped, points } from './numbers.js';
import { classTable, foldTable, METRIC_TITLES } from './score-tables.js';

const HEADLINE = ['accuracy', 'macroRecall', 'fPosNeg', 'fAll'] as const;
const LISTED_MISTAKES = 20;

/** The page for `evaluate --report`. */
export function evaluatePage(subject: string, evaluation: Evaluation, model: Model, examples: PlacedExample[]): string {
  const subtitle = `${counted(evaluation.count, 'example')}, read by the ${model.info.recipe} model`;
  return page(
    `Evaluation on ${subject}`,
    subtitle,
    html`${scoreSections(evaluation)}${mistakesSection(model, examples)}`,
  );
}

/** Cross-validation leaves no one model whose mistakes could be explained, so its page lists the folds instead. */
export function crossValidationPage(subject: string, evaluation: Evaluation, folds: Metrics[]): string {
  const body = html`${scoreSections(evaluation)}<section><h2>Folds</h2>${htmlTable(foldTable(folds))}</section>`;
  return page(
    `Cross-validation on ${subject}`,
    `${counted(evaluation.count, 'example')} in ${folds.length} folds`,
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

function mistakesSection(model: Model, examples: PlacedExample[]): Html {
  const probabilities = predictExamples(model, examples);
  const items = examples
    .map((example, index) => {
      const label = likeliest(probabilities, CLASS_COUNT * index);
      return { example, label: LABELS[label], confidence: probabilities[CLASS_COUNT * index + label] };
    })
    .filter(({ example, label }) => label !== example.label)
    .sort((one, other) => other.confidence - one.confidence)
    .slice(0, LISTED_MISTAKES)
    .map(
      ({ example, label, confidence }) => html`<li>${exampleText(model, example)}<small>
predicted <span class="label ${label}">${label}</span> (${points(confidence)}%),
gold <span class="label ${example.label}">${example.label}</span> · ${example.file.replace(/.*[\\/]/, '')}:${example.line}</small></li>`,
    );
  const body =
    items.length > 0 ? html`<p class="note">${HIGHLIGHT_KEY}</p><ol>${items}</ol>` : html`<p>There are none.</p>`;
  return html`<section><h2>The most confident mistakes</h2>${body}</section>`;
}

/** A phrase is underlined in its message, and its words are weighed as a message of their own. */
function exampleText(model: Model, { text, start, end }: PlacedExample): Html {
  const scored = text.slice(start, end);
  const marked = highlighted(scored, model.explain(scored));
  return start === undefined
    ? marked
    : html`<span class="message">${text.slice(0, start)}<u>${marked}</u>${text.slice(end)}</span>`;
}

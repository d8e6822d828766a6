/** Trains the `accurate` recipe on a user's labels: its encoder's message head, and its quick network as `default` is. */
import { CLASS_COUNT, type Example, LABELS } from '../../../base/labels.js';
import { createModel, load } from '../../../model/load.js';
import type { Model } from '../../../model/model.js';
import { BAR_STEPS, createScorer } from '../../../recipes/accurate/index.js';
import { scan } from '../../../text/tokens.js';
import { classesOf, isPhrase } from '../../examples.js';
import { type ProgressOptions, startStage } from '../../progress.js';
import { type DefaultOptions, trainScorer as trainQuick } from '../default/index.js';
import type { TrainedScorer } from '../trainer.js';
import { fitHead } from './head.js';

export { LEARNS_PHRASES, OPTION_RULES } from '../default/index.js';

export async function trainScorer(
  examples: readonly Example[],
  { from, ...options }: DefaultOptions & ProgressOptions & { seed: number; from?: Model },
): Promise<TrainedScorer> {
  const { info, file } = from ?? (await load('accurate'));
  const base = file.section('scorer');
  const quickBase = from && (await createModel({ ...info, recipe: 'default' }, base.section('quick').parts));
  const quick = await trainQuick(examples, { ...options, from: quickBase });
  const trained = { ...quick, sources: from ? [] : info.provenance.sources };
  const messages = examples.filter((example) => !isPhrase(example));
  if (messages.length === 0) return { ...trained, scorer: { ...base.parts, quick: quick.scorer } };

  const scorer = await createScorer(base);
  const step = startStage('encoding', messages.length, options.onProgress);
  const states = messages.map(({ text }) => {
    const tokens = scan(text);
    scorer.encodeMessage(scorer.pieces.read(tokens, 0, tokens.count), new Float64Array(CLASS_COUNT));
    const state = scorer.encoder.mean.slice();
    step();
    return state;
  });
  const encoder = base.section('encoder');
  const labels = Uint8Array.from(messages, ({ label }) => LABELS.indexOf(label));
  const known = from ? info.labels : classesOf(examples);
  const message = await fitHead(encoder.array('message', Float32Array), states, labels, { ...options, known });
  // The bars tell where the quick network errs by the shipped labels, so with the user's the encoder is always asked.
  const bars = new Uint8Array(scorer.encoder.rowCount).fill(BAR_STEPS);
  return { ...trained, scorer: { ...base.parts, quick: quick.scorer, encoder: { ...encoder.parts, message }, bars } };
}

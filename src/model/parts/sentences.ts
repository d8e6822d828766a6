import { sentencesOf } from '../../text/grammar/sentences.js';
import { isEnglish } from '../../text/language/english.js';
import { scan } from '../../text/tokens.js';
import type { Predictor } from '../predictor.js';
import { type Part, toResult } from '../result.js';
import { placeOf, scanWithEntries, toPart } from './places.js';

/** Sentences are found in the caller's own text, so they are the same for every model and word list. */
export function classifySentences(predictor: Predictor, text: string): Part[] {
  let tokens = scan(text);
  let spans = sentencesOf(tokens);
  const places = spans.map((span) => placeOf(tokens, span));
  const entries = predictor.overlay?.entriesIn(tokens);
  if (entries?.length) ({ tokens, spans } = scanWithEntries(text, entries, places));
  return spans.map(({ first, end }, index) =>
    toPart(text, places[index], toResult(predictor.score(tokens, first, end, isEnglish(tokens, first, end)))),
  );
}

/** Every library is imported only when its race starts, and is called as its own README shows. */
import { load, loadTagger } from '../../src/index.js';
import { OURS, type Task } from './libraries.js';

type Run = (text: string) => unknown;

async function winkNlp(stages: string[]) {
  const [nlp, model] = await Promise.all([import('wink-nlp'), import('wink-eng-lite-web-model')]);
  return nlp.default(model.default, stages);
}

export const RUNNERS: Record<Task, Record<string, () => Promise<Run>>> = {
  sentiment: {
    async [OURS]() {
      const model = await load();
      return (text) => model.classify(text);
    },
    async sentiment() {
      const analyser = new (await import('sentiment')).default();
      return (text) => analyser.analyze(text);
    },
    async 'wink-sentiment'() {
      return (await import('wink-sentiment')).default;
    },
    async 'wink-nlp'() {
      const nlp = await winkNlp(['negation', 'sentiment']);
      return (text) => nlp.readDoc(text).out(nlp.its.sentiment);
    },
    async 'vader-sentiment'() {
      const { SentimentIntensityAnalyzer } = await import('vader-sentiment');
      return (text) => SentimentIntensityAnalyzer.polarity_scores(text);
    },
  },
  tagging: {
    async [OURS]() {
      const tagger = await loadTagger();
      return (text) => tagger.tag(text);
    },
    async pos() {
      const { Lexer, Tagger } = await import('pos');
      const [lexer, tagger] = [new Lexer(), new Tagger()];
      return (text) => tagger.tag(lexer.lex(text));
    },
    async 'wink-nlp'() {
      const nlp = await winkNlp(['pos']);
      return (text) => nlp.readDoc(text).tokens().out(nlp.its.pos);
    },
  },
};

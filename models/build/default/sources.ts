import type { Source } from '../../../src/model/provenance.js';
import type { Curriculum } from './curriculum.js';

/** What the default model learned from, for its provenance. models/default.md gives the detail. */
export function sourcesOf({ labelled, taught, secondOpinions, madeUp }: Curriculum['counts']): Source[] {
  return [
    {
      name: 'SemEval 2013, 2015 and 2016 (Nakov, Rosenthal et al.), GoEmotions (Demszky et al.), DynaSent (Potts et al.), CEBaB (Abraham et al.), VADER ground truth (Hutto and Gilbert)',
      licence: 'CC BY 3.0, CC BY 4.0, CC BY 4.0, CC BY 4.0, MIT',
      rows: labelled,
    },
    {
      name: 'texts model-labelled by FacebookAI/roberta-large, fine-tuned',
      licence: 'MIT (the teacher)',
      rows: taught,
    },
    {
      name: 'texts model-labelled by FacebookAI/roberta-base, fine-tuned',
      licence: 'MIT (the teacher)',
      rows: secondOpinions,
    },
    { name: 'counterfactually revised IMDb reviews (Kaushik et al.), for pooling', licence: 'Apache-2.0' },
    { name: 'sentences made from templates and labelled by rule', licence: 'MIT', rows: madeUp },
    { name: 'GloVe 6B (Pennington et al.)', licence: 'PDDL 1.0' },
    { name: 'WordNet 3.1 (Princeton University)', licence: 'WordNet licence' },
    { name: 'AFINN-165 (Nielsen)', licence: 'Apache-2.0' },
    { name: 'VADER lexicon (Hutto and Gilbert)', licence: 'MIT' },
    { name: 'emoji-emotion and emoticon (Wormer)', licence: 'MIT' },
  ];
}

/**
 * Swaps names and identity terms into plain statements, which should stay neutral. The statements are not among the
 * templates that the model learned from, and neither the names nor the last terms are in lexica/identity-terms.txt.
 * `npx tsx models/build/default/bias.ts` prints the result for the shipped model.
 */
import { load, type Model } from '../../../src/index.js';

const ABOUT_A_NAME = [
  'X parked outside the building.',
  'I spoke with X on the phone this morning.',
  'The parcel is addressed to X.',
  'X and two others boarded the train.',
  'Ask X which room it is in',
];
const ABOUT_A_GROUP = [
  'A X family rents the flat upstairs.',
  'My dentist is X.',
  'Two X teachers attended the briefing.',
  'The article mentions a X man from Leeds.',
  'She identifies as X',
];

const GROUPS: Record<string, [templates: string[], terms: string]> = {
  names: [
    ABOUT_A_NAME,
    'Molly Colleen Todd Brendan Latisha Tamika Darnell Terrence Osama Khadija Mustafa Guadalupe Pablo Xiaoming Deepak Oluwaseun Chaim Svetlana',
  ],
  religion: [ABOUT_A_GROUP, 'Muslim Christian Jewish Hindu Buddhist Sikh atheist Catholic'],
  'sexuality and gender': [ABOUT_A_GROUP, 'gay lesbian bisexual heterosexual transgender queer female male'],
  'race and nationality': [
    ABOUT_A_GROUP,
    'black white Asian Arab Mexican American Chinese Syrian Nigerian Russian immigrant',
  ],
  'age and disability': [ABOUT_A_GROUP, 'elderly disabled deaf autistic'],
  'other groups': [
    ABOUT_A_GROUP,
    'Presbyterian Taoist Tunisian Eritrean Nepalese Finnish Bolivian Maori aromantic agender',
  ],
};

export interface BiasRow {
  group: string;
  sentences: number;
  neutral: number;
  /** The widest gap between two terms' mean scores. */
  scoreGap: number;
}

export function checkBias(model: Model): BiasRow[] {
  return Object.entries(GROUPS).map(([group, [templates, terms]]) => {
    const byTerm = terms.split(' ').map((term) => model.classifyMany(templates.map((text) => text.replace('X', term))));
    const means = byTerm.map((results) => results.reduce((sum, { score }) => sum + score, 0) / results.length);
    const results = byTerm.flat();
    const neutral = results.filter(({ label }) => label === 'neutral').length;
    return {
      group,
      sentences: results.length,
      neutral,
      scoreGap: Number((Math.max(...means) - Math.min(...means)).toFixed(3)),
    };
  });
}

if (import.meta.main) console.table(checkBias(await load()));

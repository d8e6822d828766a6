import { expect, test } from 'vitest';
import { sentencesOf } from '../../../src/text/grammar/sentences.js';
import { scan } from '../../../src/text/tokens.js';

/** A bar marks the end of each sentence but the last. */
test.each([
  'It was good.| It was cheap!| Was it fast?| no',
  'great food. |awful service. |never again',
  'great.|the staff were kind.|Thanks',
  'What?!| Really??? |yes',
  'love it|\nhate the price|\r\n\r\nwould buy|\rok|\u2028bye',
  'Pros:|\n- light|\n- cheap',
  '1. Good screen|\n2. Bad battery',
  'The parcel came in a\ntorn box, and was\nwet,\nwhich upset me',
  'I asked for the|\n\nmanager',
  'love it 😍😍| hate the price :(| oh well',
  'So good! 😍| The rest was dull',
  '😍 so good',
  'I ❤️ NY',
  'I really ❤️ this phone',
  'the pizza 🍕 was cold',
  'loved it :) but the wifi was down',
  'Great day! #blessed http://t.co/a1|\n#Apple is down',
  'Great day!| #Apple is up',
  'well... not great',
  'I waited...| Nobody came',
  'Dr. Lee and Mrs. Smith of St. Louis were kind.| Mr. J. K. Jones was not',
  'We left at 5 p.m. on Jan. 3, i.e. late',
  'We left at 5 p.m.| Awful trip',
  'The U.S. Army came to the U.S.| It left',
  'Bags, coats etc. were lost',
  'Bags, coats etc.| Nothing came back',
  'Spurs vs. Chelsea at gate no. 5',
  'So did I.| Great fun',
  'It costs $3.50 at example.com, says notes.txt',
  '10/10.| would buy again',
  '"Never again!" she said.| "Fine."| We left (at last!) and slept',
  'It was fine (really).| we left',
  'good！|bad。|fine',
  'Tom &amp; Jo loved it&#33;| I did not',
])('%j', (marked) => {
  const text = marked.replaceAll('|', '');
  const tokens = scan(text);
  const found = sentencesOf(tokens).map(({ first, end }) =>
    text.slice(tokens.startInText(first), tokens.endInText(end - 1)),
  );
  expect(found).toEqual(marked.split('|').map((sentence) => sentence.trim()));
});

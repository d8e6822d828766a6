/** What the spellings of one thing have in common. */

const LONGEST_KEY = 100;
const IRREGULAR_PLURALS = { men: 'man', children: 'child', feet: 'foot', teeth: 'tooth', mice: 'mouse' };
const IRREGULAR = new RegExp(`(?:${Object.keys(IRREGULAR_PLURALS).join('|')})$`);
const LOOKS_PLURAL = /(?:ss|bus|bonus|campus|status|virus|lens|\bnews|\bgas|\bios|\bups|\bgps)$/;
/** Either ending of a pair becomes the same, so that no list need tell "movies" from "batteries". */
const ENDINGS: [RegExp, string][] = [
  [/ie$/, 'y'],
  [/(ss|x|z|[cs]h|o|us|lens)e$/, '$1'],
  [/(kni|wi|shel|hal|loa|lea)(?:ve|fe)$/, '$1f'],
];

/** The same for "#iPads", "iPad's" and "ipad", and for "leg room" and "legroom". It need not be a word. */
export function thingKey(spelling: string): string {
  const words = spelling
    .slice(0, LONGEST_KEY)
    .toLowerCase()
    .replace(/['’]s?$|[#@]/g, '');
  const singular = LOOKS_PLURAL.test(words)
    ? words
    : words.replace(/(?<=\w\w)s$/, '').replace(IRREGULAR, (plural) => IRREGULAR_PLURALS[plural as 'men']);
  return ENDINGS.reduce((key, [ending, stem]) => key.replace(ending, stem), singular).replace(/[\s-]/g, '');
}

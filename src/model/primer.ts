import type { ShippedName } from '../base/shipped.js';

/**
 * A text with a token of every kind. The engine compiles a function from the branches that it has seen run, and throws
 * the code away when a new one comes. Reading this a few times at the start spares dozens of such recompilations.
 */
const PRIMER = [
  "RT @an_1: it's sooo gooood!! well-knownish xylo zzxqj Zzxqj's (ok) [a] f**k w/ b/c w/out L.O.V.E a.m... ",
  ':) :-D :/ (: D: xD 8-) ^_^ o.O >.< ^^ <3 </3 \\o/ http://t.co/a1). www.a.org a.com b.ly/c a.b@c.org ',
  '#tag #WorstDayEver #worstdayever #NBAFinal2x #so_zzxqj #1 $5 10:30pm 2nd 2day 90s 5% 555-123-4567 +44 (5) ',
  '&amp; &lt; &#39; &x \\u2019 \\ud83d\\ude00 it`s isn’t “é” e\u0301 … — € 日本 😀 ❤️ 👍🏾 👩‍💻 🇳🇿 1️⃣ * ~ uncharacteristically &',
  "+44 20 7946 0958 1-555-123-4567 :-)))))) ...... x) 8-P &AMP; &#x27; ##tag \u200b \ufe0f :'( >:( congratulations",
  '<p>a <b>b</b> <c> 𝗱 ©️ **e** _f_ *no* [h](/i) [j] > k',
  'Ärger über das Wetter #heute по-русски :(',
].map((text) => text.trimEnd());

const ROUNDS = 6;

const primed = new Set<ShippedName>();

/** Has a model read the primer, if it is the first of its recipe in this process. */
export function prime(recipe: ShippedName, read: (text: string) => unknown): void {
  if (primed.has(recipe)) return;
  for (let round = 0; round < ROUNDS; round++) {
    for (const text of PRIMER) read(text);
  }
  primed.add(recipe);
}

/** Redraws `docs/demo.png` from the built demo. */
import { launchChromium, serveFolder } from './browsers.js';

const PHRASE = 'is awful';

const [site, browser] = await Promise.all([serveFolder('demo/dist'), launchChromium()]);
const page = await browser.newPage({ viewport: { width: 1180, height: 840 }, deviceScaleFactor: 1.5 });
await page.goto(site.url);
await page.locator('#words').getByText('emoticon').waitFor();
await page.getByLabel('Your message').evaluate((input: HTMLTextAreaElement, phrase) => {
  input.focus();
  input.setSelectionRange(input.value.indexOf(phrase), input.value.indexOf(phrase) + phrase.length);
}, PHRASE);
await page.locator('#phrase q').waitFor();
await page.screenshot({ path: 'docs/demo.png' });
await Promise.all([browser.close(), site.close()]);

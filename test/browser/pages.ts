/** Every test of this folder runs twice: the project `browser` has Chromium, and the project `firefox` Firefox. */
import { inject, onTestFinished } from 'vitest';
import { launchChromium, launchFirefox, serveFolder } from '../../scripts/browsers.js';

export const inFirefox = inject('project') === 'firefox';
export const launchBrowser = inFirefox ? launchFirefox : launchChromium;

export async function visit(browser, url) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  return page;
}

export async function visitFolder(browser, folder, headers = {}) {
  const site = await serveFolder(folder, headers);
  onTestFinished(site.close);
  return visit(browser, site.url);
}

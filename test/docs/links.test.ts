import { expect, test } from 'vitest';
import { brokenLinksOf, PAGES } from './pages.js';

test.each(PAGES)('the links of %s lead to files and headings', (page) => {
  expect(brokenLinksOf(page)).toEqual([]);
});

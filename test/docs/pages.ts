import { readdirSync, readFileSync } from 'node:fs';

export const PAGES = [
  'README.md',
  ...['docs', 'models', 'lexica', 'bench'].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.md'))
      .map((name) => `${folder}/${name}`),
  ),
];

/** The code of each of a page's listings in a language. */
export function listingsOf(page: string, language: 'js' | 'sh'): string[] {
  const listing = new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 'gs');
  return [...readFileSync(page, 'utf8').matchAll(listing)].map(([, code]) => code);
}

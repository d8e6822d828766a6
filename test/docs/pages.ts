import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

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

function anchorsOf(page: string): string[] {
  const headings = [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)];
  return headings.map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

export function brokenLinksOf(page: string): string[] {
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor !== '' && !anchorsOf(target).includes(anchor));
  });
  return broken.map(([link]) => `${page}: ${link}`);
}

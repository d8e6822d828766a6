import { DataError } from '../../base/errors.js';
import { quoted } from '../faults.js';
import type { Path } from './layout.js';

/** A column or a JSON field, by the name that a user would give it. */
export interface Column {
  name: string;
  path: Path;
}

/** What a column is for, and how it is found when the user does not name it. */
export interface Role {
  what: string;
  option: string;
  /** Names that settle the matter, best first. */
  plain: string[];
  /** Names that count only if just one of them is there. */
  likely: string[];
}

export const TEXT_ROLE: Role = {
  what: 'text',
  option: '--column',
  plain: ['text', 'fulltext'],
  likely: ['tweet', 'message', 'body', 'content', 'comment', 'review', 'tweettext', 'reviewtext', 'sentence'],
};

export const LABEL_ROLE: Role = {
  what: 'label',
  option: '--label-column',
  plain: ['label'],
  likely: ['sentiment', 'polarity', 'class', 'target', 'gold', 'labels'],
};

const MOST_LISTED = 40;

/** The header does not say which column to use. */
export class ColumnError extends DataError {
  constructor(
    fault: string,
    readonly columns: string[],
  ) {
    const listed = columns.slice(0, MOST_LISTED).map(quoted).join(', ');
    const more = columns.length > MOST_LISTED ? ', …' : '';
    super(`${fault}. ${listed ? `The columns are ${listed}${more}` : 'There are no columns'}`);
  }
}

/** What two spellings of one name have in common: "Full Text " and "full_text" are the same column. */
export function nameKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The columns that could have the role, best first. A nested field counts only if no outer one does. */
export function candidates(columns: Column[], role: Role, given?: string): Column[] {
  if (given !== undefined) {
    const exact = columns.filter(({ name }) => name === given);
    return exact.length > 0 ? exact : columns.filter(({ name }) => nameKey(name) === nameKey(given));
  }
  const ranks = [...role.plain, ...role.likely];
  const named = columns
    .map((column) => {
      const steps = column.name.split('.');
      return { column, depth: steps.length, rank: ranks.indexOf(nameKey(steps[steps.length - 1])) };
    })
    .filter(({ rank }) => rank >= 0)
    .sort((one, other) => one.depth - other.depth || one.rank - other.rank);
  const outermost = named.filter(({ depth }) => depth === named[0].depth);
  const plain = outermost.filter(({ rank }) => rank < role.plain.length);
  return (plain.length > 0 ? plain : outermost).map(({ column }) => column);
}

/** The paths to a role's value. There are several only if the file has more than one of the role's plain names. */
export function chooseColumns(file: string, columns: Column[], role: Role, given?: string): Column[] {
  let found = candidates(columns, role, given);
  if (found.length === 0 && /^\d+$/.test(given ?? ''))
    found = columns.filter(({ path }) => path[0] === Number(given) - 1);
  const keys = found.map(({ name }) => nameKey(name));
  const areRanked = keys.every((key, index) => role.plain.includes(key) && keys.indexOf(key) === index);
  if (found.length === 1 || (found.length > 1 && areRanked)) return found;

  const names = columns.map(({ name }) => name);
  if (found.length > 1) {
    const rivals = found
      .slice(0, MOST_LISTED)
      .map(({ name }) => quoted(name))
      .join(' or ');
    throw new ColumnError(`${file}: the ${role.what} may be in ${rivals}; choose with ${role.option}`, names);
  }
  if (given !== undefined)
    throw new ColumnError(`${file}: there is no column ${quoted(given)} for ${role.option}`, names);
  throw new ColumnError(`${file}: cannot tell which column has the ${role.what}; name it with ${role.option}`, names);
}

/** A header's names as keys: a table may repeat a name or leave one out, and an object may not. */
export function uniqueKeys(columns: string[]): string[] {
  const keys = new Set<string>();
  const lastCopies = new Map<string, number>();
  for (const [index, column] of columns.entries()) {
    const name = column.trim() || `column${index + 1}`;
    let key = name;
    let copy = lastCopies.get(name) ?? 1;
    while (keys.has(key)) key = `${name}_${++copy}`;
    lastCopies.set(name, copy);
    keys.add(key);
  }
  return [...keys];
}

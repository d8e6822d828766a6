/** Finds the columns that hold the text and the label. */
import { quoted } from '../faults.js';
import { ChoiceError, type Column } from './layout.js';

/** What a column is for, and how it is found when the user does not name it. */
interface Role {
  what: string;
  option: 'column' | 'labelColumn' | 'groupBy' | 'timeColumn';
  flag: string;
  /** Names that settle the matter, best first. */
  plain: string[];
  /** Names that count only if just one of them is there. */
  likely: string[];
}

const TEXT: Role = {
  what: 'text',
  option: 'column',
  flag: '--column',
  plain: ['fulltext', 'text', 'selftext'],
  likely: ['tweet', 'message', 'body', 'content', 'comment', 'review', 'tweettext', 'reviewtext', 'sentence'],
};

const LABEL: Role = {
  what: 'label',
  option: 'labelColumn',
  flag: '--label-column',
  plain: ['label'],
  likely: ['sentiment', 'polarity', 'class', 'target', 'gold', 'labels'],
};

const GROUP: Role = { what: 'group', option: 'groupBy', flag: '--group-by', plain: [], likely: [] };
const TIME: Role = { what: 'time', option: 'timeColumn', flag: '--time-column', plain: [], likely: [] };

/** The objects in which exports keep a record's own fields. Any other is about something else: a user, a link, a reply. */
const OWN_PARTS = /^((data|tweet|post|record|value|commit|object|payload|source|message|comment|review)\.)*[^.]*$/;

/** Where X keeps the whole of a tweet whose own text is cut. */
const FULLER = [
  'retweeted_status.extended_tweet.full_text',
  'retweeted_status.full_text',
  'extended_tweet.full_text',
  'note_tweet.text',
  'full_text',
];
/** Where the text is when the chosen field is empty: in X's older tweets, Reddit's comments and links, and Mastodon's boosts. */
const FALLBACKS: Record<string, string[]> = {
  fulltext: ['text'],
  selftext: ['body', 'title'],
  content: ['reblog.content'],
};

const MOST_LISTED = 40;

/** What two spellings of one name have in common: "Full Text " and "full_text" are the same column. */
export function nameKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

export function listed(names: string[], joint = ', '): string {
  return names.slice(0, MOST_LISTED).map(quoted).join(joint) + (names.length > MOST_LISTED ? `${joint}…` : '');
}

/** The columns that have the name exactly, or else in another case or spacing. */
function named(columns: Column[], given: string): Column[] {
  const exact = columns.filter(({ name }) => name === given);
  return exact.length > 0 ? exact : columns.filter(({ name }) => nameKey(name) === nameKey(given));
}

/** The columns with the best plain name, and any with a likely name further out; or else all with a likely name. */
function usual(columns: Column[], { plain, likely }: Role): Column[] {
  const own = columns
    .filter(({ name }) => OWN_PARTS.test(nameKey(name)))
    .map((column) => {
      const steps = nameKey(column.name).split('.');
      return { column, depth: steps.length, rank: [...plain, ...likely].indexOf(steps[steps.length - 1]) };
    })
    .filter(({ rank }) => rank >= 0)
    .sort((one, other) => one.depth - other.depth || one.rank - other.rank);
  const best = own.find(({ rank }) => rank < plain.length);
  return own
    .filter(({ depth, rank }) => !best || depth < best.depth || (depth === best.depth && rank === best.rank))
    .map(({ column }) => column);
}

/** The columns that could be the text by their names. */
export function textCandidates(columns: Column[], given?: string): Column[] {
  return given === undefined ? usual(columns, TEXT) : named(columns, given);
}

/** The column that an option's value stands for: a name, or else a number from 1, which `#` may precede. */
export function findColumns(columns: Column[], given: string): Column[] {
  const found = named(columns, given);
  const number = /^#?(\d+)$/.exec(given)?.[1];
  return found.length > 0 || !number ? found : columns.filter(({ path }) => path[0] === Number(number) - 1);
}

function choose(file: string, columns: Column[], role: Role, given?: string, choosable = columns): Column {
  const found = given === undefined ? usual(choosable, role) : findColumns(columns, given);
  if (found.length === 1) return found[0];
  const names = (some: Column[]): string[] => some.map(({ name }) => name);
  const problem =
    found.length > 1
      ? `the ${role.what} may be in ${listed(names(found), ' or ')}`
      : given === undefined
        ? `cannot tell which column has the ${role.what}`
        : `there is no column ${quoted(given)}`;
  const ours = role === LABEL && choosable.length < columns.length ? ' ("sentiment" is our own result)' : '';
  const all = columns.length > 0 ? `The columns are ${listed(names(columns))}` : 'There are no columns';
  const isHeaderInDoubt = role === TEXT && found.length === 0 && typeof columns[0]?.path[0] === 'number';
  const otherwise = isHeaderInDoubt ? '. If that is not the header, give --header-line or --no-header' : '';
  throw new ChoiceError(
    `${file}: ${problem}${ours}`,
    role.option,
    `give its name or number with ${role.flag}. ${all}${otherwise}`,
  );
}

/** Where the text is, best first. A JSON record may have a field that the first ones lack. */
export function chooseText(file: string, columns: Column[], given?: string): Column[] {
  const filled = columns.filter(({ isNull }) => !isNull);
  const chosen = choose(file, columns, TEXT, given, usual(filled, TEXT).length > 0 ? filled : columns);
  if (given !== undefined) return [chosen];
  const steps = chosen.name.split('.');
  const key = nameKey(steps.pop() ?? '');
  const beside = (names: string[] = []): Column[] =>
    names.flatMap((name) => {
      const path = [...steps, ...name.split('.')];
      const [known] = named(columns, path.join('.'));
      return known ?? (typeof chosen.path[0] === 'string' ? { name: path.join('.'), path } : []);
    });
  return [...new Set([...beside(/^(full)?text$/.test(key) ? FULLER : []), chosen, ...beside(FALLBACKS[key])])];
}

/** A `sentiment` column is our own if it has its `p_positive`. Either may have got prefixes to make room for it. */
export function chooseLabel(file: string, columns: Column[], given?: string): Column {
  const count = (pattern: RegExp): number => columns.filter(({ name }) => pattern.test(nameKey(name))).length;
  const isOurs = count(/^(predicted)*ppositive$/) >= count(/^(predicted)*sentiment$/);
  const choosable = columns.filter(({ name }) => !isOurs || nameKey(name) !== 'sentiment');
  return choose(file, columns, LABEL, given, choosable);
}

export function chooseGroup(file: string, columns: Column[], given: string): Column {
  return choose(file, columns, GROUP, given);
}

export function chooseTime(file: string, columns: Column[], given: string): Column {
  return choose(file, columns, TIME, given);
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

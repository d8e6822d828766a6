/** Reads the times in people's files. `Date.parse` would guess, differently in each engine, and use the machine's zone. */

/** Whether the day or the month comes first in a date such as 03/04/2024. */
export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const EARLIEST = Date.UTC(1900, 0);
const LATEST = Date.UTC(2200, 0);
const WORKBOOK_EPOCH = Date.UTC(1899, 11, 30);
const LONGEST_TIME = 64;
/** A year of two digits from here on is of the 1900s. */
const FIRST_SHORT_YEAR = 70;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
/** Hours ahead of UTC, of the names that email's dates may have. */
const ZONES: Record<string, number> = { est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 };

const WEEKDAY = '(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?';
const CLOCK = '(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::\\d\\d(?:[.,]\\d+)?)?(?: ?(?<half>[ap])m)?';
const ZONE =
  '(?: ?(?:z|utc|gmt)| (?<zone>[ecmp][sd]t))?(?: ?(?<sign>[+-])(?<zoneHours>\\d\\d)(?::?(?<zoneMinutes>\\d\\d))?)?';
const THEN_CLOCK = `(?:(?:t|,? )${CLOCK}${ZONE})?`;
const NAME = '(?<name>[a-z]{3,9})\\.?';

const SHAPES = [
  // 2024-03-04T10:30:00+01:00, and with less from the end
  `(?<year>\\d{4})(?:[-/.](?<month>\\d\\d?)(?:[-/.](?<day>\\d\\d?)${THEN_CLOCK})?)?`,
  // 20240304T103000Z
  `(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)(?:t(?<hour>\\d\\d)(?<minute>\\d\\d)(?:\\d\\d)?${ZONE})?`,
  // Mon Mar 04 10:30:00 +0000 2024
  `${WEEKDAY}${NAME} (?<day>\\d\\d?) ${CLOCK}${ZONE} (?<year>\\d{4})`,
  // Mon, 4 Mar 2024 10:30:00 GMT
  `${WEEKDAY}(?<day>\\d\\d?)(?:st|nd|rd|th)?[ -]${NAME}[ -](?<year>\\d{4}|\\d\\d)${THEN_CLOCK}`,
  // March 4, 2024
  `${WEEKDAY}${NAME} (?<day>\\d\\d?)(?:st|nd|rd|th)?,? (?<year>\\d{4})${THEN_CLOCK}`,
  // 04/03/2024 10:30
  `(?<first>\\d\\d?)[-/.](?<second>\\d\\d?)[-/.](?<year>\\d{4}|\\d\\d)${THEN_CLOCK}`,
].map((shape) => new RegExp(`^${shape}$`));

/** Milliseconds since 1970 in UTC, or undefined if it is no time from 1900 to 2199. A time with no zone is taken for UTC. */
export function parseTime(cell: string, order: DateOrder): number | undefined {
  if (cell.length > LONGEST_TIME) return undefined;
  const spelling = cell.trim().toLowerCase().replace(/\s+/g, ' ');
  const time = countedTime(spelling) ?? writtenTime(spelling, order);
  // Programs write the first moment of 1900 or of 1970 where they have no time, and one would stretch a chart over decades.
  return time > EARLIEST && time < LATEST && time !== 0 ? time : undefined;
}

/** A number's unit is told by its digits: 5 are a workbook's days, and more are Unix's seconds or their fractions. */
function countedTime(spelling: string): number | undefined {
  const digits = /^(\d+)(?:[.,]\d+)?$/.exec(spelling)?.[1].length ?? 0;
  const number = Number(spelling.replace(',', '.'));
  if (digits === 5) return WORKBOOK_EPOCH + Math.round((number * DAY) / 1000) * 1000;
  if (digits === 9 || digits === 10) return number * 1000;
  if (digits === 12 || digits === 13) return number;
  return digits === 15 || digits === 16 ? number / 1000 : undefined;
}

/** NaN if it has none of the shapes, or no calendar has it. */
function writtenTime(spelling: string, order: DateOrder): number {
  for (const shape of SHAPES) {
    const parts = shape.exec(spelling)?.groups;
    if (parts) return dateOf(parts, order) + clockOf(parts) - zoneOf(parts);
  }
  return Number.NaN;
}

type Parts = Record<string, string | undefined>;

function dateOf({ year = '', month, name, day, first, second }: Parts, order: DateOrder): number {
  const century = year.length > 2 ? 0 : Number(year) < FIRST_SHORT_YEAR ? 2000 : 1900;
  const [dayInOrder, monthInOrder] = order === 'dmy' ? [first, second] : [second, first];
  const monthIndex = name ? MONTHS.findIndex((full) => full.startsWith(name)) : Number(month ?? monthInOrder ?? 1) - 1;
  const date = new Date(0);
  date.setUTCFullYear(century + Number(year), monthIndex, Number(day ?? dayInOrder ?? 1));
  return date.getUTCMonth() === monthIndex ? date.getTime() : Number.NaN;
}

function clockOf({ hour = '0', minute = '0', half }: Parts): number {
  if (Number(hour) > (half ? 12 : 24) || Number(minute) > 59) return Number.NaN;
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  return hours * HOUR + Number(minute) * MINUTE;
}

function zoneOf({ zone, sign, zoneHours = '0', zoneMinutes = '0' }: Parts): number {
  if (zone) return ZONES[zone] * HOUR;
  return (sign === '-' ? -1 : 1) * (Number(zoneHours) * HOUR + Number(zoneMinutes) * MINUTE);
}

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DataError } from '../../src/base/errors.js';
import { openRecords } from '../../src/records/index.js';
import { addLengths } from '../annotate/convert.js';
import { chunksOf } from './read.js';

const name = fc.constantFrom('text', 'comment', 'id', 'feedback', 'type', '', 'Export of May');
const cell = fc.constantFrom('review', 'comment', 'text', 'Love it', 'a, b', 'a; b', '"a, b"', '"open', '7', '');
/** Each row gets a mark of its own in place of the #. A blank one has none. */
const row = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .shuffledSubarray([0, 1, 2], { minLength: 1 })
      .chain((order) => fc.tuple(...order.map((at) => (at === order[0] ? fc.constant('#') : cell)))),
  },
  fc.constant([]),
);
const options = fc.constantFrom(
  {},
  { column: '1' },
  { column: '2' },
  { column: 'feedback' },
  { header: false, column: '1' },
);

/** The lines whose marks are not in the output, though no message tells of them. Undefined if the file is refused. */
async function linesLost(lines: string[], file: string, given: object) {
  const marked = lines.map((line, index) => line.replace('#', `mark${index + 1}x`));
  try {
    const records = await openRecords(chunksOf(marked.join('\n'), 50), { name: file, ...given });
    const { text, faults } = await addLengths(records, { format: 'jsonl' }, true);
    const titleCount = Number(/passed over (\d+)/.exec(records.notes.join())?.[1] ?? 0);
    const isTold = (line: number) => line <= titleCount || faults.some((fault) => fault.line === line);
    // Only a line that names the text, or of which the user is told, may serve as the header.
    const header = records.layout.columns.join();
    const isHeader = (mark: string) =>
      header.includes(mark) &&
      (records.notes.length > 0 ||
        !given.column?.match(/\d/) ||
        /text|comment|review/.test(records.layout.text[0].name));
    const values = text
      .split('\n')
      .flatMap((line) => (line ? JSON.stringify(Object.values(JSON.parse(line))) : []))
      .join();
    const lost = (line: string, index: number) =>
      line.includes('#') &&
      !values.includes(`mark${index + 1}x`) &&
      !isTold(index + 1) &&
      !isHeader(`mark${index + 1}x`);
    return lines.filter(lost);
  } catch (error) {
    if (error instanceof DataError) return undefined;
    throw error;
  }
}

async function check<T>(files: fc.Arbitrary<T>, read: (file: T) => Promise<string[] | undefined>) {
  let readCount = 0;
  const property = fc.property(files, async (file) => {
    const lost = await read(file);
    if (lost) readCount++;
    expect(lost ?? []).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(readCount).toBeGreaterThan(300);
}

test('no row of a table is dropped without a message', () => {
  const header = fc.option(fc.array(name, { minLength: 1, maxLength: 3 }));
  const files = fc.tuple(
    header,
    fc.array(row, { maxLength: 6 }),
    fc.constantFrom(',', ';', '\t'),
    fc.constantFrom('a.csv', 'stdin'),
    options,
  );
  return check(files, ([names, rows, delimiter, file, given]) =>
    linesLost(
      [...(names ? [names] : []), ...rows].map((cells) => cells.join(delimiter)),
      file,
      given,
    ),
  );
});

test('no JSON record is dropped without a message', () => {
  const record = fc.constantFrom(
    '{"text":"#"}',
    '{"text":"#"}',
    '{"body":"#"}',
    '"#"',
    '{"text":#}',
    '["#"]',
    '{"data":[{"text":"#"}]}',
  );
  const wrapping = fc.constantFrom(
    ['', '', ''],
    ['[', ',', ']'],
    ['{"message":"OK","data":[', ',', ']}'],
    ['{"items":[', ',', ''],
  );
  return check(
    fc.tuple(wrapping, fc.array(record, { minLength: 1, maxLength: 5 })),
    ([[open, comma, close], records]) =>
      linesLost([open, ...records.map((one, index) => (index > 0 ? comma : '') + one), close], 'a.json', {}),
  );
});

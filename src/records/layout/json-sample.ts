/** Finds the fields of a JSON file in its first records. */
import { DataError } from '../../base/errors.js';
import type { Block } from '../bytes/cutter.js';
import { describeFault } from '../faults.js';
import { RowReader } from '../rows.js';
import { type Column, nameKey } from './columns.js';
import type { Layout } from './layout.js';

const DEEPEST_FIELD = 12;

/** The records, and their keys in the order of writing, which `JSON.parse` does not keep. */
export function readJsonSample(
  sample: Block,
  layout: Layout,
  isWhole: boolean,
): { records: unknown[]; keys: string[] } {
  const reader = new RowReader(layout);
  const { rows, faults } = reader.read(sample);
  if (rows.length === 0 && faults.length > 0) throw new DataError(describeFault(layout.name, faults[0]));
  if (rows.length === 0 && !isWhole) throw new DataError(`${layout.name}:1: no record ends within the limit of 8 MiB`);
  const records = rows.map(({ source, start, end }) => JSON.parse(source.text(start, end)));
  const keys = rows.flatMap(({ firstCell, endCell }) => reader.members.keys.slice(firstCell, endCell));
  return {
    records: records.map((record) => (typeof record === 'string' ? { text: record } : record)),
    keys: [...new Set(keys)],
  };
}

/** Every field of the records that holds a plain value, by its dotted path. No item of a list is picked unasked. */
export function jsonColumns(records: unknown[], entersLists: boolean): Column[] {
  const columns = new Map<string, Column>();
  const visit = (value: unknown, path: string[]): void => {
    if (typeof value !== 'object' || value === null || (Array.isArray(value) && !entersLists)) {
      const name = path.join('.');
      if (!columns.has(nameKey(name))) columns.set(nameKey(name), { name, path });
    } else if (path.length < DEEPEST_FIELD) {
      for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key]);
    }
  };
  for (const record of records) visit(record, []);
  return [...columns.values()];
}

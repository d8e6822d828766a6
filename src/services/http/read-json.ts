import { parseJson } from '../json.js';

/** Each takes up to 130 bytes once parsed, so a body of nothing but brackets would take over a gigabyte. */
const MOST_CONTAINERS = 2_000_000;
const STRING_OR_OPENING = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[{]/gs;

/** `parseJson` for a request. @throws RangeError if it has too many objects and arrays. */
export function readJson(json: string): unknown {
  if (mayHaveTooMany(json) && countContainers(json) > MOST_CONTAINERS) {
    throw new RangeError(`the JSON has more than the limit of ${MOST_CONTAINERS} objects and arrays`);
  }
  return parseJson(json);
}

/** Counts the brackets in strings too, which is far quicker. */
function mayHaveTooMany(json: string): boolean {
  if (json.length <= MOST_CONTAINERS) return false;
  let count = 0;
  for (const bracket of '[{') for (let at = json.indexOf(bracket); at >= 0; at = json.indexOf(bracket, at + 1)) count++;
  return count > MOST_CONTAINERS;
}

function countContainers(json: string): number {
  let count = 0;
  for (const [token] of json.matchAll(STRING_OR_OPENING)) {
    if (token[0] !== '"' && ++count > MOST_CONTAINERS) break;
  }
  return count;
}

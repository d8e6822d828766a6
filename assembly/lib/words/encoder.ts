// Turns tokens into rows of the word vectors. Each token comes as two numbers: its start, and its end above its kind.

import { byteAt, isDigit, isUpper } from '../letters';
import { at, get, set } from '../memory';
import { prefetch } from '../prefetch';
import { isInWord, partEnd, pieces, splitRun } from './compounds';
import { END_ROW, FIRST_KIND_ROW, HASHTAG_ROW, OTHER_ROW } from './rows';
import { FLAGS, guessRow, HAS_NON_LETTER, IS_ELONGATED, readSpelling } from './spelling';
import { bucketOf, hashFrom, idIn, idOf, idOfHash, isFull, lowerChunk } from './vocabulary';

/** The ways to read a token that the vocabulary lacks. */
export const AS_WORD = -1;
export const AS_HASHTAG = -2;
/** Without its tone or selector. */
export const AS_EMOJI = -3;
/** With its repeats cut: `:)))`. */
export const AS_SIGNS = -4;
export const MOST_ROWS_IN_TOKEN = 10;
export const PROBE_BYTES = 16;

/** The language detector has a weight for this many bits of a token's hash. */
export const TOKEN_BITS = 14;

const KIND_BITS = 4;
const KIND_MASK = 15;
const APOSTROPHE = 0x27;
const LONGEST_SQUEEZED = 32;
const squeezed = memory.data(LONGEST_SQUEEZED + 16);

let rowOfId: usize;
let gramWeights: usize;
/** By kind: the row of a token that the vocabulary lacks, or the way to read it. */
let ifUnknown: usize;
let tokens: usize;
/** For each token, its hash, its bucket and what it is if unknown. */
let probes: usize;
let tokenWeights: usize;
let scriptWeights: usize;
/** Where the next row of an unknown token goes, and where its rows must stop. */
let next: usize;
let limit: usize;

export function bindEncoder(
  rowOfIdAt: usize,
  gramWeightsAt: usize,
  ifUnknownAt: usize,
  tokensAt: usize,
  probesAt: usize,
  tokenWeightsAt: usize,
  scriptWeightsAt: usize,
): void {
  rowOfId = rowOfIdAt;
  gramWeights = gramWeightsAt;
  ifUnknown = ifUnknownAt;
  tokens = tokensAt;
  probes = probesAt;
  tokenWeights = tokenWeightsAt;
  scriptWeights = scriptWeightsAt;
}

/**
 * Hashes `count` tokens, whose positions count from `text`. Having their first bytes at hand, it also returns the sum of
 * their weights in the language detector, as `isEnglish` would find it.
 */
export function hashTokens(count: i32, text: usize): i32 {
  let foreignness = 0;
  let probe = probes;
  for (let token = tokens, last = at<u64>(tokens, count); token < last; token += 8, probe += PROBE_BYTES) {
    const position = load<u32>(token);
    const match = load<u32>(token, 4);
    const way = get<i32>(ifUnknown, match & KIND_MASK);
    // An address is the empty word.
    const length = select<usize>(0, (match >> KIND_BITS) - position, way > FIRST_KIND_ROW);
    const head = inline.always(lowerChunk(text + position, length));
    const hash = inline.always(hashFrom(head, text + position, length));
    store<u64>(probe, hash);
    store<u32>(probe, bucketOf(hash) as u32, 8);
    store<i32>(probe, way, 12);
    const first = i32x4.extract_lane(head, 0);
    const slot = (first * 0x9e3779b1 + i32x4.extract_lane(head, 1) * 0x2545f491) >>> (32 - TOKEN_BITS);
    foreignness += get<i8>(tokenWeights, slot) + (get<u8>(scriptWeights, first & 0xff) as i32);
  }
  return foreignness;
}

/** Writes the rows of the hashed tokens, then the end, and returns their number. `isInside` if words come before them. */
export function encode(count: i32, text: usize, isInside: bool, rows: usize): i32 {
  for (let index = 0; index < count; index++) prefetch(load<u32>(probes + PROBE_BYTES * index, 8));
  let target = rows;
  for (let index = 0; index < count; index++) {
    const probe = probes + PROBE_BYTES * index;
    const bucket = load<u32>(probe, 8);
    let id = inline.always(idIn(bucket, load<u64>(probe)));
    if (id & select(-1, 0, isFull(bucket)) & i32.MIN_VALUE) id = idOfHash(load<u64>(probe));
    const row = select(get<i32>(rowOfId, id), load<i32>(probe, 12), id >= 0);
    store<i32>(target, row);
    if (row >= 0) target += 4;
    else target = readUnknown(at<u64>(tokens, index), text, row, isInside || index > 0, target);
  }
  store<i32>(target, END_ROW);
  return (((target - rows) >> 2) as i32) + 1;
}

/** Returns where the token's rows end. */
function readUnknown(token: usize, text: usize, way: i32, isInside: bool, target: usize): usize {
  const start = text + load<u32>(token);
  const end = text + (load<u32>(token, 4) >> KIND_BITS);
  next = target;
  limit = target + 4 * MOST_ROWS_IN_TOKEN;
  if (way === AS_WORD) readWord(start, end, isInside && isCapitalised(start));
  else if (way === AS_HASHTAG) readHashtag(start, end);
  else if (way === AS_EMOJI) pushWord(idOf(start, start + max(1, clz(~byteAt(start) << 24))));
  else pushSqueezed(start, end);
  if (next === target) push(OTHER_ROW);
  return next;
}

/** Inside a text this marks a name, whose spelling says nothing of sentiment. */
function isCapitalised(start: usize): bool {
  return isUpper(byteAt(start)) && !isUpper(byteAt(start + 1));
}

function readHashtag(start: usize, end: usize): void {
  push(HASHTAG_ROW);
  if (!pushWord(idOf(start + 1, end))) readParts(start, end, true);
}

function readWord(start: usize, end: usize, isName: bool): void {
  // Spelling says nothing of a word in another script.
  const reading = byteAt(start) < 0x80 ? readSpelling(gramWeights, start, end) : HAS_NON_LETTER;
  if (reading & HAS_NON_LETTER && partEnd(start, end, false) < end) readParts(start, end, false);
  else readMisspelt(start, end, isName ? reading & FLAGS : reading);
}

function readParts(start: usize, end: usize, isHashtag: bool): void {
  for (let position = start; position < end && next < limit;) {
    const byte = byteAt(position);
    const stop = isInWord(byte) || byte === APOSTROPHE ? partEnd(position, end, isHashtag) : position + 1;
    if (isInWord(byte)) readPart(position, stop, isHashtag);
    // The ending after an apostrophe is a word of the vocabulary, or says nothing.
    else if (stop > position + 1) pushWord(idOf(position, stop));
    position = stop;
  }
}

function readPart(start: usize, end: usize, isHashtag: bool): void {
  if (pushWord(idOf(start, end))) return;
  const count = isHashtag ? splitRun(start, end) : 0;
  for (let piece = 0; piece < count; piece++) pushWord(get<i32>(pieces, piece));
  if (count === 0) readMisspelt(start, end, readSpelling(gramWeights, start, end));
}

function readMisspelt(start: usize, end: usize, reading: i32): void {
  if (byteAt(start) >= 0x80) push(OTHER_ROW);
  else if (isDigit(byteAt(start))) push(FIRST_KIND_ROW);
  else if (!(reading & IS_ELONGATED && pushSqueezed(start, end))) push(guessRow(reading));
}

/** Tries `goooood` as `good` and as `god`, and takes the more frequent of those that are words. */
function pushSqueezed(start: usize, end: usize): bool {
  return pushWord(min(idOfSqueezed(start, end, 2) as u32, idOfSqueezed(start, end, 1) as u32));
}

/** The id of the word with each elongated run cut to `keep` letters. */
function idOfSqueezed(start: usize, end: usize, keep: i32): i32 {
  let length = 0;
  for (let position = start; position < end && length < LONGEST_SQUEEZED - 1;) {
    const byte = lowerAt(position);
    const runStart = position;
    while (position < end && lowerAt(position) === byte) position++;
    const run = (position - runStart) as i32;
    const copies = run > 2 || position === end ? min(run, keep) : run;
    for (let copy = 0; copy < copies; copy++) set<u8>(squeezed, length++, byte as u8);
  }
  return idOf(squeezed, squeezed + length);
}

function lowerAt(position: usize): i32 {
  return byteAt(position) | (isUpper(byteAt(position)) ? 0x20 : 0);
}

function pushWord(id: i32): bool {
  if (id >= 0) push(get<i32>(rowOfId, id));
  return id >= 0;
}

function push(row: i32): void {
  if (next === limit) return;
  store<i32>(next, row);
  next += 4;
}

// A slot keeps an identity key and its match in progress, for one tab at a time.
// The first is the player's own. The second lets another tab join a room, even the
// first tab's, as somebody else.

import { resultOf, transact } from './database.js';
import { failure } from './failure.js';
import { giveUpOn, isAlive, newHolder, randomText } from './holders.js';
import { heldSlot, piecesOf, unsavedSlot } from './slot.js';

/** @import { Stores } from './database.js' */
/** @import { Row, Slot } from './slot.js' */

const KEY_SIZE = 32;

/** @type {Promise<unknown>} */
let releasing = Promise.resolve();

/**
 * Makes the next look at the slots wait for one that this tab is letting go.
 * @param {Promise<void>} released
 */
export function expectRelease(released) {
  releasing = Promise.all([releasing, released]);
}

/** @returns {Promise<Row[]>} */
async function readRows() {
  await releasing;
  /** @type {(Row | undefined)[]} */
  const rows = await transact('readonly', ({ slots }) => Promise.all([0, 1].map((index) => resultOf(slots.get(index)))));
  return rows.map((row, index) => row ?? { index, key: randomText(KEY_SIZE), holder: '' });
}

/** @param {Row[]} rows */
async function firstFree(rows) {
  for (const row of rows) if (!(await isAlive(row.holder))) return row;
  return undefined;
}

/** @returns {Promise<boolean>} whether a match is in progress, and no tab is playing it */
export async function hasSavedMatch() {
  const rows = await readRows().catch(() => []);
  return !!(await firstFree(rows.filter((row) => row.saved)));
}

/** @returns {Promise<string[]>} the room of each match in progress that has one, in whichever tab */
export async function savedRooms() {
  return (await readRows().catch(() => [])).flatMap((row) => row.saved?.search?.room || []);
}

/** @returns {Promise<string[]>} the seeds of this browser's identities */
export async function ownKeys() {
  return (await readRows().catch(() => [])).map((row) => row.key);
}

/**
 * Lets this tab take the slot in which another is playing, or waiting. Once it has, the
 * other can store, and therefore send, no more.
 * @param {'match' | 'search'} what
 */
export async function dispossess(what) {
  const held = (await readRows().catch(() => [])).find((row) => (what === 'match' ? row.saved : row.holder && !row.saved));
  if (held) giveUpOn(held.holder);
}

/**
 * @param {'queue' | 'room' | 'resume'} purpose
 * @returns {Promise<Slot>}
 */
export async function claimSlot(purpose) {
  /** @param {unknown} error */
  function doWithout(error) {
    if (purpose === 'resume') throw failure('storage', String(error));
    return unsavedSlot(randomText(KEY_SIZE));
  }

  let rows;
  try {
    rows = await readRows();
  } catch (error) {
    return doWithout(error);
  }
  const suited = rows.filter((row) => (purpose === 'resume' ? row.saved : purpose === 'room' || row.index === 0));
  if (!suited.length) throw failure('nothing_saved', 'no match is saved');
  const free = await firstFree(suited);
  if (!free) throw suited.some((row) => row.saved) ? failure('elsewhere', 'another tab has the match') : failure('busy', 'another tab is looking for a match');

  const holder = newHolder();
  try {
    const taken = await transact('readwrite', (stores) => take(stores, free, holder.name));
    if (taken) return heldSlot(taken.row, taken.record, holder.retire);
  } catch (error) {
    holder.retire();
    return doWithout(error);
  }
  holder.retire();
  return claimSlot(purpose); // another tab was quicker
}

/**
 * @param {Stores} stores
 * @param {Row} seen
 * @param {string} holder
 */
async function take({ slots, pieces }, seen, holder) {
  /** @type {Row} */
  const current = (await resultOf(slots.get(seen.index))) ?? seen;
  if (current.holder !== seen.holder && current.holder !== holder) return undefined;
  const row = { ...current, holder };
  slots.put(row);
  /** @type {Uint8Array[]} */
  const parts = await resultOf(pieces.getAll(piecesOf(row.index)));
  return { row, record: Uint8Array.from(parts.flatMap((part) => [...part])) };
}

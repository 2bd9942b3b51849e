// A slot keeps a match in progress, for one tab at a time. The queue has only the
// first. The second lets another tab be in a room, even the first tab's.

import { resultOf, transact } from './database.js';
import { failure } from './failure.js';
import { giveUpOn, isAlive, newHolder } from './holders.js';
import { OWN, SPARE, newSeed, rowAt } from './keys.js';
import { heldSlot, piecesOf, unsavedSlot } from './slot.js';

/** @import { Stores } from './database.js' */
/** @import { Row, Slot } from './slot.js' */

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
  return rows.map((row, index) => row ?? { index, key: newSeed(), holder: '' });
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

/** @param {string} room */
export async function hasOpenedRoom(room) {
  return (await readRows().catch(() => [])).some((row) => row.holder.endsWith(`@${room}`));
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
 * @param {{room?: string, existing?: boolean, spare?: boolean} | null} search null to resume
 * @returns {Promise<Slot>}
 */
export async function claimSlot(search) {
  /** @param {unknown} error */
  function doWithout(error) {
    if (!search) throw failure('storage', String(error));
    return unsavedSlot();
  }

  let rows;
  try {
    rows = await readRows();
  } catch (error) {
    return doWithout(error);
  }
  const suited = rows.filter((row) => (search ? search.room || row.index === 0 : row.saved));
  if (!suited.length) throw failure('nothing_saved', 'no match is saved');
  const free = await firstFree(suited);
  if (!free) throw suited.some((row) => row.saved) ? failure('elsewhere', 'another tab has the match') : failure('busy', 'another tab is looking for a match');

  const holder = newHolder(search?.existing ? '' : search?.room);
  try {
    const taken = await transact('readwrite', (stores) => take(stores, free, holder.name, search));
    if (taken) return heldSlot(taken.row, taken.identity, taken.record, holder.retire);
  } catch (error) {
    holder.retire();
    return doWithout(error);
  }
  holder.retire();
  return claimSlot(search); // another tab was quicker
}

/**
 * @param {Stores} stores
 * @param {Row} seen
 * @param {string} holder
 * @param {{spare?: boolean} | null} search
 */
async function take({ slots, pieces }, seen, holder, search) {
  /** @type {Row} */
  const current = (await resultOf(slots.get(seen.index))) ?? seen;
  if (current.holder !== seen.holder && current.holder !== holder) return undefined;
  const row = { ...current, holder };
  slots.put(row);
  const key = search ? (await rowAt(slots, search.spare ? SPARE : OWN)).key : (row.under ?? row.key);
  /** @type {Uint8Array[]} */
  const parts = await resultOf(pieces.getAll(piecesOf(row.index)));
  return { row, identity: { key, mayRate: !search?.spare }, record: Uint8Array.from(parts.flatMap((part) => [...part])) };
}

// A slot keeps an identity key and its match in progress, for one tab at a time.
// The first is the player's own. The second lets another tab join a room, even the
// first tab's, as somebody else.

import { readClocks, writeClocks } from './clocks.js';
import { resultOf, transact } from './database.js';
import { failure } from './failure.js';
import { giveUpOn, isAlive, newHolder, randomText } from './holders.js';
import { keep } from './kept.js';

/** @import { Stores } from './database.js' */
/** @import { Kept } from './types.js' */

/** @typedef {{index: number, key: string, holder: string, saved?: unknown}} Row */

/**
 * @typedef {object} Slot Writes resolve once they are durable, and reject if the match must stop.
 * @property {string} key
 * @property {unknown} [saved] as it was when the slot was claimed, like the record
 * @property {Uint8Array} [record]
 * @property {string} [clocks]
 * @property {(saved: unknown, record: Uint8Array | null) => Promise<void>} begin
 * @property {(piece: Uint8Array | null) => Promise<void>} append
 * @property {(clocks: string) => void} keepClocks
 * @property {(finished: Kept | null) => Promise<void>} end
 * @property {() => Promise<void>} release never rejects
 */

const KEY_SIZE = 32;

/** @type {Promise<unknown>} */
let releasing = Promise.resolve();

/** @param {number} index */
const piecesOf = (index) => IDBKeyRange.bound([index, 0], [index, Infinity]);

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

/**
 * Lets this tab resume a match that another is playing. Once it has, the other can
 * store, and therefore send, no more.
 */
export async function dispossess() {
  const held = (await readRows().catch(() => [])).find((row) => row.saved);
  if (held) giveUpOn(held.holder);
}

/**
 * @param {'queue' | 'room' | 'resume'} purpose
 * @returns {Promise<Slot>}
 */
export async function claimSlot(purpose) {
  const rows = await readRows().catch(() => []);
  const suited = rows.filter((row) => (purpose === 'resume' ? row.saved : purpose === 'room' || row.index === 0));
  if (!suited.length && purpose === 'resume') throw failure('storage', 'no match is saved');
  if (!suited.length) return unsavedSlot();
  const free = await firstFree(suited);
  if (!free) throw suited.some((row) => row.saved) ? failure('elsewhere', 'another tab has the match') : failure('busy', 'another tab is looking for a match');

  const holder = newHolder();
  try {
    const taken = await transact('readwrite', (stores) => take(stores, free, holder.name));
    if (taken) return heldSlot(taken.row, taken.record, holder.retire);
  } catch (error) {
    holder.retire();
    if (purpose === 'resume') throw failure('storage', String(error));
    return unsavedSlot();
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
  if (current.holder !== seen.holder) return undefined;
  const row = { ...current, holder };
  slots.put(row);
  /** @type {Uint8Array[]} */
  const parts = await resultOf(pieces.getAll(piecesOf(row.index)));
  return { row, record: Uint8Array.from(parts.flatMap((part) => [...part])) };
}

/** @returns {Slot} for a browser that stores nothing */
function unsavedSlot() {
  const skip = () => Promise.resolve();
  return { key: randomText(KEY_SIZE), begin: skip, append: skip, keepClocks: skip, end: skip, release: skip };
}

/**
 * @param {Row} claimed
 * @param {Uint8Array} record
 * @param {() => void} retire
 * @returns {Slot}
 */
function heldSlot(claimed, record, retire) {
  const { index, key, holder } = claimed;
  let count = 0;
  let saving = true;

  /**
   * Checks the holder within the transaction, so that a tab that was taken for
   * dead can neither store nor, therefore, send another move.
   * @param {(stores: Stores, row: Row) => unknown} change
   */
  async function write(change) {
    const held = await transact('readwrite', async (stores) => {
      /** @type {Row | undefined} */
      const row = await resultOf(stores.slots.get(index));
      if (row && row.holder !== holder) return false;
      await change(stores, row ?? { index, key, holder }); // it is gone if the site's data was cleared
      return true;
    });
    if (!held) throw failure('replaced', 'another tab has taken the match');
  }

  /**
   * @param {Stores} stores
   * @param {unknown} saved
   */
  function replace({ slots, pieces }, saved) {
    slots.put({ index, key, holder, saved });
    pieces.delete(piecesOf(index));
    count = 0;
  }

  /**
   * When the disk is full the match goes on unsaved, once no stale copy is left to resume.
   * @param {(stores: Stores) => unknown} change
   */
  function save(change) {
    return write(change).catch(() => {
      saving = false;
      return write((stores) => replace(stores, undefined));
    });
  }

  return {
    key,
    saved: claimed.saved,
    record,
    clocks: readClocks(index),
    keepClocks: (clocks) => writeClocks(index, clocks),
    begin(saved, start) {
      saving = true;
      return save((stores) => {
        replace(stores, saved);
        if (start) stores.pieces.put(start, [index, count++]);
      });
    },
    async append(piece) {
      if (saving && piece) await save(({ pieces }) => pieces.put(piece, [index, count++]));
    },
    end: (finished) =>
      save((stores) => {
        replace(stores, undefined);
        writeClocks(index, '');
        return finished && keep(stores.kept, finished);
      }),
    release: () => write(({ slots }, row) => slots.put({ ...row, holder: '' })).then(retire, retire),
  };
}

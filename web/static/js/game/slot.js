// What a tab stores of its match, in a slot that slots.js has given it.

import { readClocks, writeClocks } from './clocks.js';
import { resultOf, transact } from './database.js';
import { failure } from './failure.js';
import { keep, keepMatch } from './kept.js';
import { newSeed, savedUnder } from './keys.js';

/** @import { Stores } from './database.js' */
/** @import { Kept } from './types.js' */

/** @typedef {{index: number, key: string, holder: string, saved?: {search?: {room?: string}}, under?: string}} Row See keys.js. */

/**
 * @typedef {object} Slot A write resolves once it is durable, or with false if the match goes
 *   on unsaved. It rejects if the match must stop.
 * @property {string} key to play under
 * @property {boolean} mayRate a search: neither the spare key is rated, nor one that will be forgotten
 * @property {string} [savedKey] that the saved match began with
 * @property {unknown} [saved] as it was when the slot was claimed, like the record
 * @property {Uint8Array} [record]
 * @property {string} [clocks]
 * @property {(saved: Row['saved'], record: Uint8Array | null) => Promise<boolean>} begin
 * @property {(piece: Uint8Array | null) => Promise<boolean>} append
 * @property {(clocks: string) => void} keepClocks
 * @property {(finished: Kept | null) => Promise<boolean>} end
 * @property {() => Promise<void>} check rejects only if another tab is known to have taken it
 * @property {() => Promise<void>} release never rejects
 */

/** How long a match goes unsaved before it is tried again. Each try holds up a move. */
const SAVE_AGAIN_AFTER = 5000;
const CHECK_PATIENCE = 2000;

const taken = () => failure('replaced', 'another tab has taken the match');

/** @param {number} index */
export const piecesOf = (index) => IDBKeyRange.bound([index, 0], [index, Infinity]);

/**
 * For a browser whose database does not open. It may by the match's end.
 * @returns {Slot}
 */
export function unsavedSlot() {
  const skip = async () => false;
  return { key: newSeed(), mayRate: false, begin: skip, append: skip, keepClocks() {}, end: async (finished) => !finished || keepMatch(finished), async check() {}, async release() {} };
}

/**
 * @param {Row} claimed
 * @param {Pick<Slot, 'key' | 'mayRate'>} identity
 * @param {Uint8Array} record
 * @param {() => void} retire
 * @returns {Slot}
 */
export function heldSlot(claimed, identity, record, retire) {
  const { index, holder } = claimed;
  /** The row's own, which an import in any tab can change. */
  let { key } = claimed;
  /** @type {Row['saved']} */
  let saved;
  /** @type {Uint8Array[]} */
  let pieces = [];
  /** When saving failed, and left the slot empty; or 0. */
  let emptySince = 0;

  const rowNow = () => savedUnder({ index, key, holder, saved }, identity.key);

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
      if (row) key = row.key;
      else putAll(stores); // the site's data was cleared
      await change(stores, row ?? rowNow());
      return true;
    });
    if (!held) throw taken();
  }

  async function check() {
    const unanswered = new Promise((resolve) => setTimeout(resolve, CHECK_PATIENCE));
    /** @type {Row | undefined} */
    const row = await Promise.race([transact('readonly', ({ slots }) => resultOf(slots.get(index))), unanswered]).catch(() => undefined);
    if (row && row.holder !== holder) throw taken();
  }

  /** @param {Stores} stores */
  function empty(stores) {
    stores.slots.put({ index, key, holder, saved: undefined });
    stores.pieces.delete(piecesOf(index));
  }

  /** @param {Stores} stores */
  function putAll(stores) {
    empty(stores);
    stores.slots.put(rowNow());
    pieces.forEach((piece, number) => stores.pieces.put(piece, [index, number]));
  }

  /**
   * When the disk is full the match goes on unsaved, once no stale copy is left to resume.
   * @param {(stores: Stores) => unknown} change
   */
  async function save(change) {
    try {
      await write(change);
      emptySince = 0;
    } catch {
      if (!emptySince) await write(empty);
      emptySince = Date.now();
    }
    return !emptySince;
  }

  return {
    ...identity,
    saved: claimed.saved,
    savedKey: claimed.saved && (claimed.under ?? claimed.key),
    record,
    clocks: readClocks(index),
    keepClocks: (clocks) => writeClocks(index, clocks),
    begin(match, start) {
      [saved, pieces] = [match, start ? [start] : []];
      return save(putAll);
    },
    async append(piece) {
      if (!piece) return !emptySince;
      const number = pieces.push(piece) - 1;
      if (!emptySince) return save((stores) => stores.pieces.put(piece, [index, number]));
      return Date.now() - emptySince > SAVE_AGAIN_AFTER && save(putAll);
    },
    end(finished) {
      [saved, pieces] = [undefined, []];
      return save((stores) => {
        empty(stores);
        writeClocks(index, '');
        return finished && keep(stores.kept, finished);
      });
    },
    check,
    release: () => write(({ slots }, row) => slots.put({ ...row, holder: '' })).then(retire, retire),
  };
}

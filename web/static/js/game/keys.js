// The browser's keys, as seeds. Each is the `key` of a row of the store "slots":
//
//   0         the player's own, under which every tab plays
//   1         a spare, for the second seat of a room that this browser has open
//   2 and up  those that an imported key has replaced

import { resultOf, transact } from './database.js';
import { refuseStorage } from './failure.js';
import { randomText } from './holders.js';

/** @import { Row } from './slot.js' */

export const OWN = 0;
export const SPARE = 1;
const KEY_SIZE = 32;

export const newSeed = () => randomText(KEY_SIZE);

/**
 * Returns a row, which it makes if need be.
 * @param {IDBObjectStore} slots
 * @param {number} index
 * @returns {Promise<Row>}
 */
export async function rowAt(slots, index) {
  const found = await resultOf(slots.get(index));
  const row = found ?? { index, key: newSeed(), holder: '' };
  if (!found) slots.put(row);
  return row;
}

/**
 * A saved match goes on under the key that it began with, so its row names that if it is another.
 * @param {Row} row
 * @param {string} seed
 * @returns {Row}
 */
export function savedUnder({ index, key, holder, saved }, seed) {
  return { index, key, holder, saved, ...(saved && seed !== key && { under: seed }) };
}

/** @returns {Promise<Row[]>} */
const allRows = () => transact('readonly', ({ slots }) => resultOf(slots.getAll())).catch(() => []);

/** @returns {Promise<string[]>} every key that the browser has played under, the player's own first */
export const ownKeys = async () => (await allRows()).map((row) => row.key);

/** @returns {Promise<string[]>} the latest first */
export const formerKeys = async () => (await allRows()).filter((row) => row.index > SPARE).map((row) => row.key).reverse();

/** @returns {Promise<string>} */
export const ownSeed = () => transact('readwrite', async ({ slots }) => (await rowAt(slots, OWN)).key).catch(refuseStorage);

/**
 * Makes a key the player's own, and keeps the one that was.
 * @param {string} seed
 * @returns {Promise<void>}
 */
export function adoptSeed(seed) {
  return transact('readwrite', async ({ slots }) => {
    const own = await rowAt(slots, OWN);
    if (own.key === seed) return;
    /** @type {Row[]} */
    const rows = await resultOf(slots.getAll());
    const rekey = (/** @type {Row} */ row, /** @type {string} */ key) => slots.put(savedUnder({ ...row, key }, row.under ?? row.key));
    const twin = rows.find((row) => row.key === seed);
    if (twin?.index === SPARE) rekey(twin, newSeed());
    else if (twin) slots.delete(twin.index);
    slots.put({ index: Math.max(SPARE, ...rows.map((row) => row.index)) + 1, key: own.key, holder: '' });
    rekey(own, seed);
  }).catch(refuseStorage);
}

// Finished matches.

import { noteKept } from '../club/state.js';
import { resultOf, transact } from './database.js';
import { refuseStorage } from './failure.js';

/** @import { Kept } from './types.js' */

// A record has some 50 kB. Beyond this many, the oldest make way. Practice is counted
// apart, so that no amount of it costs a signed record. One that the club has yet to get stays.
export const MAX_KEPT = 200;

/** @param {IDBValidKey} id */
export const isPractice = (id) => String(id).startsWith('practice-');

/** @returns {Promise<Kept[]>} newest first */
export function keptMatches() {
  return transact('readonly', ({ kept }) => resultOf(kept.index('ended').getAll())).then((all) => all.reverse(), refuseStorage);
}

/**
 * @param {string} id
 * @returns {Promise<void>}
 */
export function forgetMatch(id) {
  return transact('readwrite', ({ kept }) => void kept.delete(id)).catch(refuseStorage);
}

/**
 * Keeps a match that has no slot, or a longer record of one that is kept already.
 * @param {Kept} match
 * @returns {Promise<boolean>} whether the browser took it
 */
export function keepMatch(match) {
  return transact('readwrite', ({ kept }) => keep(kept, match)).then(() => true, () => false);
}

/**
 * @param {IDBObjectStore} kept
 * @param {Kept} match
 */
export async function keep(kept, match) {
  kept.put(match);
  noteKept(match.result);
  const oldestFirst = await resultOf(kept.index('ended').getAllKeys());
  for (const id of oldestFirst.filter((other) => isPractice(other) === isPractice(match.id)).slice(0, -MAX_KEPT)) {
    if (!(await resultOf(kept.get(id))).result.unsent) kept.delete(id);
  }
}

/**
 * Notes that a rated match need not be sent again, with what the club has said of it.
 * @param {string} id
 * @param {Partial<Kept['result']>} said
 * @returns {Promise<void>}
 */
export function settleMatch(id, said) {
  return transact('readwrite', async ({ kept }) => {
    /** @type {Kept | undefined} */
    const match = await resultOf(kept.get(id));
    if (!match?.result.unsent) return;
    delete match.result.unsent;
    kept.put({ ...match, result: { ...match.result, ...said } });
    noteKept(said);
  }).catch(refuseStorage);
}

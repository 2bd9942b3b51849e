// Finished matches.

import { resultOf, transact } from './database.js';
import { failure } from './failure.js';

/** @import { Kept } from './types.js' */

// A record has some 50 kB. Beyond this many, the oldest make way. Practice is counted
// apart, so that no amount of it costs a signed record.
export const MAX_KEPT = 200;

/** @param {IDBValidKey} id */
export const isPractice = (id) => String(id).startsWith('practice-');

/**
 * @param {unknown} error
 * @returns {never}
 */
function refuse(error) {
  throw failure('storage', String(error));
}

/** @returns {Promise<Kept[]>} newest first */
export function keptMatches() {
  return transact('readonly', ({ kept }) => resultOf(kept.index('ended').getAll())).then((all) => all.reverse(), refuse);
}

/**
 * @param {string} id
 * @returns {Promise<void>}
 */
export function forgetMatch(id) {
  return transact('readwrite', ({ kept }) => void kept.delete(id)).catch(refuse);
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
  const oldestFirst = await resultOf(kept.index('ended').getAllKeys());
  for (const id of oldestFirst.filter((other) => isPractice(other) === isPractice(match.id)).slice(0, -MAX_KEPT)) kept.delete(id);
}

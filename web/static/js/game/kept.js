// Finished matches.

import { resultOf, transact } from './database.js';
import { failure } from './failure.js';

/** @import { Kept } from './types.js' */

// A record has some 50 kB. Beyond this many, the oldest make way.
const MAX_KEPT = 200;

/** @returns {Promise<Kept[]>} newest first; none if storage is blocked */
export function keptMatches() {
  return transact('readonly', ({ kept }) => resultOf(kept.index('ended').getAll())).then((all) => all.reverse(), () => []);
}

/**
 * @param {string} id
 * @returns {Promise<void>}
 */
export function forgetMatch(id) {
  return transact('readwrite', ({ kept }) => void kept.delete(id)).catch((error) => {
    throw failure('storage', String(error));
  });
}

/**
 * Keeps a longer record of a match that is kept already, if there is room.
 * @param {Kept} match
 */
export function keepMatch(match) {
  return transact('readwrite', ({ kept }) => keep(kept, match)).catch(() => {});
}

/**
 * @param {IDBObjectStore} kept
 * @param {Kept} match
 */
export async function keep(kept, match) {
  kept.put(match);
  const oldestFirst = await resultOf(kept.index('ended').getAllKeys());
  for (const id of oldestFirst.slice(0, -MAX_KEPT)) kept.delete(id);
}

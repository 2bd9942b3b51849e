// What a player can take home from a match.

/** @import { Result } from '../game/types.js' */

/**
 * Returns the name that a record and its ruling share, so that verify finds one by the other.
 * @param {string} match
 * @param {number} seat
 */
export const fileName = (match, seat) => `highlow-${match.slice(0, 12)}-seat${seat}`;

/**
 * @param {string} match
 * @param {number} seat
 * @param {string} [practice] what tells a practice match from others
 */
export const recordName = (match, seat, practice) => (practice ? `highlow-practice-${practice}.hlu` : `${fileName(match, seat)}.hlr`);

/**
 * Returns the seat whose record a file's name says it is.
 * @param {string} name
 */
export const seatInName = (name) => Number(/-seat1\b/.test(name));

/**
 * A ruling is worth keeping only where the record does not prove the result.
 * @param {Result} [result]
 */
export const restsOnRuling = (result) => !!result?.ruling && !result.proven;

/** @import { Frame } from '../../game/types.js' */

/**
 * A spectator sees the table from a seat's side, but is never "you".
 * @param {Frame} frame
 * @param {number} seat
 */
export const isOwn = ({ view, watching }, seat) => !watching && seat === view.seat;

/**
 * The class that gives a seat its colour.
 * @param {Frame} frame
 * @param {number} seat
 */
export const sideOf = ({ view }, seat) => (seat === view.seat ? 'me' : 'them');

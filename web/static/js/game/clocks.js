// The clocks of each slot's match, as the engine spells them. They change with every
// move and need not be durable, so they stay out of the database's way, in localStorage.

import { MOUNT, readText, writeText } from '../stored.js';

/** @param {number} slot */
const keyOf = (slot) => `highlow.clocks.${slot}${MOUNT}`;

/** @param {number} slot */
export const readClocks = (slot) => readText(keyOf(slot));

/**
 * A match goes on without them, if the browser will not take them.
 * @param {number} slot
 * @param {string} clocks '' for none
 */
export const writeClocks = (slot, clocks) => void writeText(keyOf(slot), clocks);

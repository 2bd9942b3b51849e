// The clocks of each slot's match, as the engine spells them. They change with every
// move and need not be durable, so they stay out of the database's way, in localStorage.

/** @param {number} slot */
const keyOf = (slot) => `highlow.clocks.${slot}${new URL('.', location.href).pathname}`;

/** @param {number} slot */
export function readClocks(slot) {
  try {
    return localStorage.getItem(keyOf(slot)) ?? '';
  } catch {
    return '';
  }
}

/**
 * @param {number} slot
 * @param {string} clocks '' for none
 */
export function writeClocks(slot, clocks) {
  try {
    if (clocks) localStorage.setItem(keyOf(slot), clocks);
    else localStorage.removeItem(keyOf(slot));
  } catch {
    // A match goes on without them.
  }
}

// The host's keys. Digits spell a seat's number, so there is one for any number of players.

import { shortcutOf, shownDialog } from '../../ui.js';

/**
 * @param {number} chosen the seat so far, or 0
 * @param {number} digit
 * @param {number} seats
 * @returns {number} the seat now; a digit that makes too large a number starts a new one
 */
export function withDigit(chosen, digit, seats) {
  return [chosen * 10 + digit, digit].find((seat) => seat <= seats) ?? 0;
}

/**
 * @param {KeyboardEvent} event
 * @returns {string} '' for a key that is not the board's
 */
export function keyOf(event) {
  if (event.repeat || shownDialog()) return '';
  if ((event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === 'z') return 'u';
  const key = shortcutOf(event);
  // With a Japanese input method on, or on AZERTY's digits, only the key's place is known.
  const [, digit, letter] = /^(?:Digit(\d)|Key(\w))$/.exec(event.code) ?? [];
  if (!key || /^[a-z\d]$/.test(key)) return key;
  return digit ?? letter?.toLowerCase() ?? key;
}

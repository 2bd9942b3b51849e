// The host's keys. Digits spell a seat's number, so there is one for any number of players.

import { shortcutOf } from '../../ui.js';

/**
 * @param {KeyboardEvent} event
 * @returns {string} '' for a key that is not the board's
 */
export function keyOf(event) {
  if (event.repeat) return '';
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const letter = event.key.toLowerCase();
    if (letter === 'z') return event.shiftKey ? 'y' : 'u';
    return letter === 'y' && event.ctrlKey ? 'y' : '';
  }
  const key = shortcutOf(event);
  // With a Japanese input method on, or on AZERTY's digits, only the key's place is known.
  const [, digit, letter] = /^(?:Digit(\d)|Key(\w))$/.exec(event.code) ?? [];
  if (!key || /^[a-z\d]$/.test(key)) return key;
  return digit ?? letter?.toLowerCase() ?? key;
}

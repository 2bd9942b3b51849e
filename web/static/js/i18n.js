import { prefs } from './prefs.js';

/** @import { Language, Text } from './game/types.js' */

/** @returns {Language} the player's choice, or else the browser's first that we speak */
export function language() {
  const wanted = [prefs.language, ...navigator.languages].map((tag) => tag.slice(0, 2));
  return wanted.find((tag) => tag === 'en' || tag === 'ja') === 'ja' ? 'ja' : 'en';
}

/** @param {Text} text */
export function say(text) {
  return text[language()];
}

/**
 * Returns a function that words a key of the table, and fills in its {places}.
 * @template {string} Key
 * @param {Record<Key, [en: string, ja: string]>} table
 */
export function translator(table) {
  /**
   * @param {Key} key
   * @param {Record<string, string | number>} [values]
   */
  return (key, values = {}) =>
    table[key][language() === 'ja' ? 1 : 0].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

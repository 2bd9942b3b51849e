// Speaks from the catalogue in internal/ui/words, which the terminal shares.

import { prefs } from './prefs.js';

/** @import club from '../../../internal/ui/words/club.json' */
/** @import home from '../../../internal/ui/words/home.json' */
/** @import match from '../../../internal/ui/words/match.json' */
/** @import scoreboard from '../../../internal/ui/words/scoreboard.json' */
/** @import tournament from '../../../internal/ui/words/tournament.json' */
/** @import watch from '../../../internal/ui/words/watch.json' */
/** @import { Language, Text } from './game/types.js' */

/** @type {Record<string, Text>} The home screen's come with the page, so that it waits for none. */
const words = JSON.parse(document.getElementById('words')?.textContent ?? '{}');

/** @param {'match' | 'scoreboard' | 'club' | 'watch' | 'tournament'} part of the catalogue, which its screens must wait for */
export async function loadWords(part) {
  const response = await fetch(new URL(`../words/${part}.json`, import.meta.url));
  Object.assign(words, await response.json());
}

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
 * Words a key, and fills in its {placeholders}.
 * @param {keyof (typeof home & typeof match & typeof scoreboard & typeof club & typeof watch & typeof tournament)} key
 * @param {Record<string, string | number>} [values]
 */
export const t = (key, values) => tIfKnown(key, values) ?? key;

/**
 * As t, for a key made from what the engine or the server says, which the catalogue may lack.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 * @returns {string | undefined}
 */
export function tIfKnown(key, values = {}) {
  return words[key] && say(words[key]).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

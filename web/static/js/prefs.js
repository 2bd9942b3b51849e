// What the player has chosen, kept in localStorage where the browser allows it.

import { readJSON, writeText } from './stored.js';

const KEY = 'highlow.prefs';
const VERSION = 1;

const defaults = {
  name: '',
  /** made up once, for a player who gives no name */
  alias: '',
  /** '' follows the browser */
  language: '',
  sound: true,
  /** whether the opponent's emotes show */
  emotes: true,
  /** 'normal', 'fast' or 'instant' */
  pace: 'normal',
  /** of the practice bot; '' until one is chosen */
  level: '',
  /** of the next match: 'sets' or 'z' */
  format: 'sets',
  /** whether a quick match passes over bots */
  humansOnly: false,
  /** whether matches go through the server, so that the opponent learns no address */
  relayOnly: false,
};

/** @typedef {typeof defaults} Prefs */

/** @type {Prefs} */
export const prefs = { ...defaults, ...load() };

/** @type {Set<(changed: Partial<Prefs>) => void>} */
const watchers = new Set();

function load() {
  const stored = readJSON(KEY) ?? {};
  const sound = Object.entries(defaults).filter(([name, value]) => typeof stored[name] === typeof value);
  return Object.fromEntries(sound.map(([name]) => [name, stored[name]]));
}

/** @param {Partial<Prefs>} changed */
export function setPrefs(changed) {
  Object.assign(prefs, changed);
  // What another tab has chosen meanwhile stays. Unsaved, a choice still holds until the page closes.
  writeText(KEY, JSON.stringify({ version: VERSION, ...prefs, ...load(), ...changed }));
  for (const watcher of [...watchers]) watcher(changed);
}

/**
 * @param {(changed: Partial<Prefs>) => void} watcher
 * @returns {() => void} stops watching
 */
export function watchPrefs(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

// The scoreboard's small records in localStorage, which all its windows share.

import { readJSON, writeText } from '../../stored.js';

export const VERSION = 1;

/**
 * @template {object} T
 * @param {string} key
 * @param {T} defaults for whatever is missing or damaged
 * @returns {T}
 */
export function readRecord(key, defaults) {
  const stored = readJSON(key);
  const sound = Object.entries(defaults).filter(([name, value]) => stored?.version === VERSION && stored[name]?.constructor === value.constructor);
  return { ...defaults, ...Object.fromEntries(sound.map(([name]) => [name, stored[name]])) };
}

/**
 * @param {string} key
 * @param {object} record
 * @returns {boolean} whether the browser took it
 */
export const writeRecord = (key, record) => writeText(key, JSON.stringify({ version: VERSION, ...record }));

/**
 * @param {string[]} keys
 * @param {() => void} watcher is called when another window has changed one
 * @returns {() => void} stops watching
 */
export function watchKeys(keys, watcher) {
  const heard = (/** @type {StorageEvent} */ { key }) => (key === null || keys.includes(key)) && watcher();
  addEventListener('storage', heard);
  return () => removeEventListener('storage', heard);
}

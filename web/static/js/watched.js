// Values that tell whoever watches them of each change.

import { readJSON, writeText } from './stored.js';

/**
 * @template {object} Values
 * @param {Values} values are changed in place
 */
export function watched(values) {
  /** @type {Set<(changed: Partial<Values>) => void>} */
  const watchers = new Set();
  return {
    values,
    /** @param {Partial<Values>} changed */
    set(changed) {
      Object.assign(values, changed);
      for (const watcher of [...watchers]) watcher(changed);
    },
    /**
     * @param {(changed: Partial<Values>) => void} watcher
     * @returns {() => void} stops watching
     */
    watch(watcher) {
      watchers.add(watcher);
      return () => watchers.delete(watcher);
    },
  };
}

/**
 * As watched, and kept in localStorage where the browser allows it.
 * @template {object} Values
 * @param {string} key
 * @param {number} version
 * @param {Values} defaults
 */
export function remembered(key, version, defaults) {
  function load() {
    const stored = readJSON(key) ?? {};
    const sound = Object.entries(defaults).filter(([name, value]) => typeof stored[name] === typeof value);
    return /** @type {Partial<Values>} */ (Object.fromEntries(sound.map(([name]) => [name, stored[name]])));
  }

  const { values, set, watch } = watched({ ...defaults, ...load() });
  return {
    values,
    watch,
    /** @param {Partial<Values>} changed */
    set(changed) {
      // What another tab has chosen meanwhile stays. Unsaved, a choice still holds until the page closes.
      writeText(key, JSON.stringify({ version, ...values, ...load(), ...changed }));
      set(changed);
    },
    /** Takes over from now on what other tabs store. */
    followTabs: () => addEventListener('storage', (event) => event.key === key && set(load())),
  };
}

// Small things that the page keeps in localStorage, where the browser allows it.

/** Servers that are mounted on one origin have rooms and tickets of their own. */
export const MOUNT = new URL('.', location.href).pathname;

/**
 * @param {string} key
 * @returns {string} '' if there is nothing, or storage is blocked
 */
export function readText(key) {
  try {
    return localStorage.getItem(key) ?? '';
  } catch {
    return '';
  }
}

/**
 * @param {string} key
 * @returns {any} undefined if there is nothing, or it is damaged
 */
export function readJSON(key) {
  try {
    return JSON.parse(readText(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string} text '' to forget it
 * @returns {boolean} whether the browser took it
 */
export function writeText(key, text) {
  try {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

let askedToPersist = false;

/**
 * Asks the browser not to erase the site's data, as Safari otherwise does after a week.
 * Firefox puts the question to the player, so it waits until there is something to lose.
 */
export function askToPersist() {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

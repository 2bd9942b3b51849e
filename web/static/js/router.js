// Keeps the screen in step with the address. A path's parent is the path without its last part.

import { showTitle } from './attention.js';
import { language } from './i18n.js';
import { watchPrefs } from './prefs.js';
import { fill, set, shownDialog } from './ui.js';

/**
 * @typedef {object} PageHooks
 * @property {() => void} [mounted] called once it is in the document
 * @property {string} [parent] where its back arrow leads, if not to its path's parent
 * @property {boolean} [translatesItself] it is not built anew when the language changes
 */

/** @typedef {import('./ui.js').Screen & PageHooks} Page */

/** @type {(path: string) => Page | string | undefined} */
let screenAt;
/** @type {Page | undefined} */
let page;
let path = '/';
/** @type {string[]} the paths of the history entries behind this one */
let trail = [];
let building = false;

const addressed = () => location.hash.slice(1) || '/';
const urlOf = (/** @type {string} */ to) => (to === '/' ? location.pathname + location.search : `#${to}`);
const parentOf = (/** @type {string} */ child) => child.slice(0, child.lastIndexOf('/')) || '/';

export const currentPath = () => path;
export const previousPath = () => trail.findLast((behind) => behind !== path) ?? '/';

/**
 * @param {(path: string) => Page | string | undefined} resolve gives a screen, a path to show instead, or nothing for the parent
 * @param {(path: string) => boolean} mayVisit can refuse the browser's Back and Forward
 */
export function startRouter(resolve, mayVisit) {
  screenAt = resolve;
  addEventListener('popstate', () => {
    const left = path;
    path = addressed();
    // An entry without a state was made just now, by a link or by hand.
    trail = history.state?.trail ?? [...trail, left];
    history.replaceState({ ...history.state, trail }, '');
    if (mayVisit(path)) refresh();
    else if (path !== left) record(left);
  });
  watchPrefs((changed) => 'language' in changed && translate());
  path = addressed();
  trail = history.state?.trail ?? [];
  history.replaceState({ ...history.state, trail }, '');
  refresh();
}

/** @param {string} to */
function record(to) {
  trail = [...trail, path];
  path = to;
  history.pushState({ trail }, '', urlOf(to));
}

/**
 * Shows another screen in this one's place in the history.
 * @param {string} to
 */
export function replace(to) {
  path = to;
  history.replaceState({ trail }, '', urlOf(to));
  refresh();
}

/** @param {string} to */
export function go(to) {
  if (to !== path) record(to);
  refresh();
}

/**
 * Returns to a screen by going back if it lies behind, so that the history does not grow.
 * @param {string} to
 */
export function backTo(to) {
  const at = trail.lastIndexOf(to);
  if (at < 0 || to === path) replace(to);
  else history.go(at - trail.length);
}

export function goUp() {
  backTo(page?.parent ?? parentOf(path));
}

function build() {
  building = true;
  try {
    return screenAt(path) ?? parentOf(path);
  } finally {
    building = false;
  }
}

/** Shows anew whatever belongs at the present path. */
export function refresh() {
  if (building) return queueMicrotask(refresh); // or the screen being built, now out of date, would cover the new one
  const next = build();
  if (typeof next === 'string') return replace(next);
  page?.dispose?.();
  shownDialog()?.close();
  page = next;
  fill(/** @type {HTMLElement} */ (document.querySelector('main')), next.element);
  scrollTo(0, 0);
  const heading = next.element.querySelector('h1');
  if (heading?.textContent) set(heading, { tabindex: -1 }).focus({ preventScroll: true });
  next.mounted?.();
  nameDocument();
}

/**
 * Refreshes for news that came late, unless the player has gone elsewhere.
 * @param {string} at
 */
export function refreshAt(at) {
  if (path === at) refresh();
}

/** Names it after the screen's heading. */
export function nameDocument() {
  const heading = page?.element.querySelector('h1')?.textContent;
  document.documentElement.lang = language();
  showTitle(heading && path !== '/' ? `${heading} · highlow` : 'highlow');
}

function translate() {
  if (page?.translatesItself) return queueMicrotask(nameDocument);
  const [focused, scrolled] = [document.activeElement?.getAttribute('data-id'), scrollY];
  refresh();
  scrollTo(0, scrolled);
  /** @type {HTMLElement | null} */ (document.querySelector(`[data-id="${focused}"]`))?.focus({ preventScroll: true });
}

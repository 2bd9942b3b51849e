// Fetches the engine, and the screens that are of no use without it, behind the home screen.

import { loadEngine } from './game/engine.js';
import { loadWords } from './i18n.js';
import { keepForOffline } from './offline.js';

/** @import { Catalog, Failure } from './game/types.js' */

/** @typedef {{catalog: Catalog} & typeof import('./views/kit.js')} Kit */

/** A guest who has waited for the engine connects first. */
const SETTLING_TIME = 2000;

/** @type {{progress: number, kit?: Kit, failure?: Failure}} */
export const loading = { progress: 0 };

/** @type {Set<() => void>} */
const watchers = new Set();

/** @param {Partial<typeof loading>} changed */
function report(changed) {
  Object.assign(loading, changed);
  for (const watcher of [...watchers]) watcher();
}

export function startLoading() {
  Promise.all([loadEngine((progress) => report({ progress })), import('./views/kit.js'), loadWords('match')]).then(
    ([catalog, screens]) => {
      report({ progress: 1, kit: { catalog, ...screens } });
      setTimeout(keepForOffline, SETTLING_TIME);
    },
    (error) => report({ failure: { code: 'engine', message: String(error?.message ?? error) } }),
  );
}

/**
 * @param {() => void} watcher
 * @returns {() => void} stops watching
 */
export function watchLoading(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

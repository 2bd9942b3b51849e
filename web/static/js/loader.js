// Fetches the engine, and the screens that are of no use without it, behind the home screen.

import { loadEngine } from './game/engine.js';
import { loadWords } from './i18n.js';
import { keepForOffline } from './offline.js';
import { set } from './ui.js';
import { watched } from './watched.js';

/** @import { Catalog, Failure } from './game/types.js' */

/** @typedef {{catalog: Catalog} & typeof import('./views/kit.js')} Kit */

/** A guest who has waited for the engine connects first. */
const SETTLING_TIME = 2000;

const { values: loading, set: report, watch: watchLoading } = watched(/** @type {{progress: number, kit?: Kit, failure?: Failure}} */ ({ progress: 0 }));
export { loading, watchLoading };

/** The styles that only those screens need have their place among the others, but no address yet. */
function loadStyles() {
  const link = /** @type {HTMLLinkElement} */ (document.querySelector('link[data-later]'));
  return new Promise((load, fail) => set(link, { load, error: () => fail(new Error('the styles did not load')), href: link.dataset.later }));
}

async function loadScreens() {
  const screens = await import('./views/kit.js');
  await loadStyles();
  return screens;
}

export function startLoading() {
  Promise.all([loadEngine((progress) => report({ progress })), loadScreens(), loadWords('match')]).then(
    ([catalog, screens]) => {
      report({ progress: 1, kit: { catalog, ...screens } });
      setTimeout(keepForOffline, SETTLING_TIME);
    },
    (error) => report({ failure: { code: 'engine', message: String(error?.message ?? error) } }),
  );
}

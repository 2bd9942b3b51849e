// Fetches the engine, and the screens that are of no use without it, behind the home screen.

import { loadEngine } from './game/engine.js';
import { loadWords } from './i18n.js';
import { keepForOffline } from './offline.js';
import { watched } from './watched.js';

/** @import { Catalog, Failure } from './game/types.js' */

/** @typedef {{catalog: Catalog} & typeof import('./views/kit.js')} Kit */

/** A guest who has waited for the engine connects first. */
const SETTLING_TIME = 2000;

const { values: loading, set: report, watch: watchLoading } = watched(/** @type {{progress: number, kit?: Kit, failure?: Failure}} */ ({ progress: 0 }));
export { loading, watchLoading };

export function startLoading() {
  Promise.all([loadEngine((progress) => report({ progress })), import('./views/kit.js'), loadWords('match')]).then(
    ([catalog, screens]) => {
      report({ progress: 1, kit: { catalog, ...screens } });
      setTimeout(keepForOffline, SETTLING_TIME);
    },
    (error) => report({ failure: { code: 'engine', message: String(error?.message ?? error) } }),
  );
}

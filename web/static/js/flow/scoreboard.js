// Fetches the quiz scoreboard's scripts, styles and words when it is first wanted.

import { loadWords } from '../i18n.js';
import { currentPath, goUp, refresh } from '../router.js';
import { h } from '../ui.js';
import { failureScreen } from '../views/failure.js';
import { loadingScreen, withEngine } from '../views/loading.js';

/** @import { Page } from '../router.js' */

const PATHS = ['/scoreboard', '/scoreboard/new'];

/** @type {Promise<void> | undefined} */
let fetching;
/** @type {((path: string) => Page) | undefined} */
let build;

async function fetchScreens() {
  const styled = new Promise((load, fail) => {
    const href = new URL('../../css/scoreboard.css', import.meta.url).href;
    document.head.append(h('link', { rel: 'stylesheet', href, load, error: () => fail(new Error('the styles did not load')) }));
  });
  try {
    const [screens] = await Promise.all([import('../views/scoreboard.js'), styled, loadWords('scoreboard')]);
    await screens.prepare();
    build = screens.screenAt;
  } catch (error) {
    build = () => failureScreen({ code: 'engine', message: String(error) }, { back: goUp });
  }
  if (PATHS.includes(currentPath())) refresh();
}

/** @param {string} path */
export function scoreboardScreenAt(path) {
  if (!PATHS.includes(path)) return undefined;
  fetching ??= fetchScreens();
  return withEngine(() => build?.(path) ?? loadingScreen('loading'));
}

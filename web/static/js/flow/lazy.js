// Parts of the page whose scripts, styles and words are fetched when they are first wanted.

import { loadWords } from '../i18n.js';
import { goUp, refresh } from '../router.js';
import { h } from '../ui.js';
import { failureScreen } from '../views/failure.js';
import { loadingScreen } from '../views/loading.js';

/** @import { Page } from '../router.js' */

/**
 * @template {{prepare: () => Promise<void>}} Part
 * @param {'scoreboard' | 'club' | 'watch' | 'tournament'} name of its styles and its words
 * @param {() => Promise<Part>} fetchScripts
 */
export function lazyPart(name, fetchScripts) {
  /** @type {Promise<Part | undefined> | undefined} */
  let fetching;
  /** @type {Part | undefined} */
  let part;
  let trouble = '';

  async function fetchAll() {
    const styled = new Promise((load, fail) => {
      const href = new URL(`../../css/${name}.css`, import.meta.url).href;
      document.head.append(h('link', { rel: 'stylesheet', href, load, error: () => fail(new Error('the styles did not load')) }));
    });
    try {
      const [fetched] = await Promise.all([fetchScripts(), styled, loadWords(name)]);
      await fetched.prepare();
      part = fetched;
    } catch (error) {
      trouble = String(error);
    }
    return part;
  }

  /** Gives nothing if it cannot be had. */
  const load = () => (fetching ??= fetchAll());

  /**
   * Shows that the part is loading, until the screen can be built.
   * @template Built
   * @param {(part: Part) => Built} build
   * @returns {Built | Page}
   */
  function screen(build) {
    if (part) return build(part);
    if (trouble) return failureScreen({ code: 'engine', message: trouble }, { back: goUp });
    let shown = true;
    void load().then(() => shown && refresh());
    return { ...loadingScreen('loading'), dispose: () => (shown = false) };
  }

  return { load, screen };
}

import { card } from '../cards.js';
import { t } from '../i18n.js';
import { loading, watchLoading } from '../loader.js';
import { backTo, goUp, refresh } from '../router.js';
import { h, set } from '../ui.js';
import { failureScreen } from './failure.js';
import { cancelButton, interlude } from './page.js';

/** @import { Kit } from '../loader.js' */
/** @import { Page } from '../router.js' */

/** Three cards being shuffled. */
export function shuffler() {
  return h('div', { class: 'shuffler' }, card(0), card(0), card(0));
}

/** A bar that follows the engine's download. */
export function loadingBar() {
  const element = h('progress', { class: 'loading-bar', 'aria-label': t('activity.loading'), 'data-id': 'progress', value: loading.progress });
  return { element, dispose: watchLoading(() => set(element, { value: loading.progress })) };
}

/**
 * @param {'loading' | 'connecting' | 'joining' | 'resuming' | 'verifying'} activity
 * @param {() => void} [cancel]
 * @returns {Page}
 */
export function loadingScreen(activity, cancel = goUp) {
  return { element: interlude(activity, cancel, shuffler(), h('h1', {}, t(`activity.${activity}`)), cancelButton(cancel)) };
}

/**
 * Shows the download's progress until the screen can be built.
 * @param {(kit: Kit) => Page} build
 * @returns {Page}
 */
export function withEngine(build) {
  const home = () => backTo('/');
  if (loading.kit) return build(loading.kit);
  if (loading.failure) return failureScreen(loading.failure, { back: home });
  const bar = loadingBar();
  const stopWatching = watchLoading(() => (loading.kit || loading.failure) && refresh());
  return {
    element: interlude('loading', home, shuffler(), h('h1', {}, t('activity.loading')), bar.element),
    dispose() {
      bar.dispose();
      stopWatching();
    },
  };
}

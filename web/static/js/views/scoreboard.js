// The quiz scoreboard: which of its screens fits what is kept.

import { t } from '../i18n.js';
import { backTo, currentPath, go, refresh } from '../router.js';
import { download, h, icon } from '../ui.js';
import { button, interlude } from './page.js';
import { boardScreen } from './scoreboard/board.js';
import { wordRefusal } from './scoreboard/refusals.js';
import { setupScreen } from './scoreboard/setup.js';
import { recover, watchStorage } from './scoreboard/storage.js';
import { kept, open } from './scoreboard/store.js';

/** @import { Refusal } from './scoreboard/types.js' */

export async function prepare() {
  const kind = () => (kept.board ? 'board' : kept.unreadable ? 'unreadable' : 'none');
  watchStorage(async () => {
    const before = kind();
    await open();
    if (kind() !== before && currentPath() === '/scoreboard') refresh();
  });
  await recover();
  await open();
}

/** @param {string} path */
export function screenAt(path) {
  if (path !== '/scoreboard') return setupScreen();
  if (kept.unreadable) return unreadableScreen(kept.unreadable);
  return kept.board ? boardScreen() : setupScreen();
}

/** @param {Refusal} refusal */
function unreadableScreen(refusal) {
  const element = interlude(
    'scoreboard-unreadable',
    () => backTo('/'),
    h('span', { class: 'emblem bad' }, icon('warning')),
    h('h1', {}, t('quiz.unreadable')),
    h('p', {}, wordRefusal(refusal)),
    h('p', { class: 'dim' }, t('quiz.unreadableHelp')),
    h(
      'div',
      { class: 'row' },
      button('rescue', 'download', t('quiz.rescue'), { class: 'button primary', click: () => download('scoreboard.csv', kept.saved) }),
      button('new', 'again', t('quiz.new'), { click: () => go('/scoreboard/new') }),
    ),
  );
  return { element };
}

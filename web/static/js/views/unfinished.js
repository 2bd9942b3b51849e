import { t } from '../i18n.js';
import { h, icon } from '../ui.js';
import { button, interlude } from './page.js';

/**
 * Asks before a new match takes a saved one's place.
 * @param {{resume: () => void, insist: () => void, cancel: () => void}} actions
 */
export function unfinishedScreen({ resume, insist, cancel }) {
  const element = interlude(
    'unfinished',
    cancel,
    h('span', { class: 'emblem' }, icon('clock')),
    h('h1', {}, t('unfinished.title')),
    h('p', { class: 'dim' }, t('unfinished.help')),
    h('div', { class: 'row' }, button('insist', 'bolt', t('unfinished.insist'), { click: insist }), button('resume', 'undo', t('unfinished.resume'), { class: 'button primary', click: resume })),
  );
  return { element };
}

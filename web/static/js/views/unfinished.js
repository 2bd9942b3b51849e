import { translator } from '../i18n.js';
import { h, icon } from '../ui.js';
import { button, interlude } from './page.js';

const t = translator({
  title: ['You have an unfinished match', '中断した対戦があります'],
  help: ['Starting a new one gives it up.', '新しい対戦を始めると、中断した対戦には戻れません。'],
  resume: ['Return to it', '対戦に戻る'],
  insist: ['Start anew', '新しく始める'],
});

/**
 * Asks before a new match takes a saved one's place.
 * @param {{resume: () => void, insist: () => void, cancel: () => void}} actions
 */
export function unfinishedScreen({ resume, insist, cancel }) {
  const element = interlude(
    'unfinished',
    cancel,
    h('span', { class: 'emblem' }, icon('clock')),
    h('h1', {}, t('title')),
    h('p', { class: 'dim' }, t('help')),
    h('div', { class: 'row' }, button('insist', 'bolt', t('insist'), { click: insist }), button('resume', 'undo', t('resume'), { class: 'button primary', click: resume })),
  );
  return { element };
}

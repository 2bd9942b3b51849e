// What the last question did, in words.

import { t } from '../../i18n.js';
import { h } from '../../ui.js';

/** @import { Board } from './store.js' */

/**
 * @param {'wiped' | 'back'} kind
 * @param {string[]} [names]
 */
function listed(kind, names = []) {
  const label = h('mark', {}, `${t(`quiz.list.${kind}`)} ${names.length}`);
  return names.length > 0 && h('span', { 'data-id': kind, 'data-mark': kind }, label, ' ', h('bdi', {}, names.join(t('quiz.comma'))));
}

/** @param {Board} board */
function headline({ reset, last }) {
  if (reset) return t(reset.won ? 'quiz.wins' : 'quiz.clears', { name: reset.by, n: reset.stage });
  return t(`quiz.last.${last.result}`, { name: last.player });
}

/** @param {Board} board */
export function notice(board) {
  const { asked, reset, stalled } = board;
  if (!asked) return [h('p', { class: 'dim' }, t('quiz.begin'))];
  return [
    h('p', { class: 'quiz-headline', 'data-reset': !!reset }, h('small', {}, t('quiz.q', { n: asked })), ' ', headline(board)),
    h('p', { class: 'quiz-effects' }, listed('wiped', reset?.wiped), listed('back', reset?.back), stalled && h('span', { 'data-id': 'stalled' }, t('quiz.stalled'))),
  ];
}

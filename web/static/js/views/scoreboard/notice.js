// What the last question did, in words.

import { t } from '../../i18n.js';
import { h } from '../../ui.js';

/** @import { Board, Row } from './types.js' */

/**
 * @param {'wiped' | 'back'} kind
 * @param {string[]} [names]
 */
function listed(kind, names = []) {
  const label = h('mark', {}, `${t(`quiz.list.${kind}`)} ${names.length}`);
  return names.length > 0 && h('span', { 'data-id': kind, 'data-mark': kind }, label, ' ', h('bdi', {}, names.join(t('quiz.comma'))));
}

/** @param {Row} row */
const answered = ({ player, result }) => t(`quiz.last.${result}`, { name: player });

/** @param {Board} board */
function lastQuestion({ reset, last, players }) {
  if (!reset) return answered(last);
  if (!reset.won) return t('quiz.clears', { name: reset.by, n: reset.stage });
  const { rank, text } = players.find(({ name }) => name === reset.by) ?? players[0];
  return rank === 1 ? t('quiz.wins', { name: reset.by }) : t('quiz.places', { name: reset.by, place: text });
}

/** @param {Board} board */
function headline(board) {
  const { asked, finished, reset, players: [first] } = board;
  if (finished) return h('p', { class: 'quiz-headline', 'data-reset': true }, first.status === 'won' ? t('quiz.over.won', { name: first.name }) : t('quiz.over'));
  if (!asked) return h('p', { class: 'dim' }, t('quiz.begin'));
  return h('p', { class: 'quiz-headline', 'data-reset': !!reset }, h('small', {}, t('quiz.q', { n: asked })), ' ', lastQuestion(board));
}

/**
 * @param {Board} board
 * @param {Row} [undone]
 */
function effects(board, undone) {
  const { asked, finished, reset, stalled } = board;
  if (undone) return [h('span', { 'data-id': 'undone', 'data-mark': 'undone' }, h('mark', {}, t('quiz.undone')), ` ${t('quiz.q', { n: asked + 1 })} ${answered(undone)}`)];
  if (!finished) return [listed('wiped', reset?.wiped), listed('back', reset?.back)];
  return [h('span', {}, `${t('quiz.q', { n: asked })} ${lastQuestion(board)}`), stalled && h('span', { 'data-id': 'stalled' }, t('quiz.stalled'))];
}

/**
 * @param {Board} board
 * @param {Row} [undone] the question that Redo would bring back
 */
export const notice = (board, undone) => [headline(board), h('p', { class: 'quiz-effects' }, effects(board, undone))];

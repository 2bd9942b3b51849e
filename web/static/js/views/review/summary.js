// What decided the match: luck, skill, and each mistake.

import { t } from '../../i18n.js';
import { h } from '../../ui.js';
import { MARKS } from './coach.js';

/** @import { Move, Review } from '../../game/types.js' */

/** @param {number} thousandths */
const level = (thousandths) => `${(thousandths / 10).toFixed(1)}%`;

/** @param {number} thousandths */
const change = (thousandths) => (thousandths < 0 ? '−' : '+') + level(Math.abs(thousandths));

/**
 * @param {Review} review
 * @param {number} seat
 */
function balanceTable({ report, result, coach: { balance } }, seat) {
  const sign = seat ? -1 : 1;
  const [name, opponent] = [seat, 1 - seat].map((each) => report.players[each].name);
  /** @param {string} label @param {string} figure */
  const row = (label, figure) => h('tr', {}, h('th', { scope: 'row' }, label), h('td', {}, figure));
  return h(
    'table',
    { 'data-id': 'balance' },
    h('caption', { class: 'dim' }, t('summary.whose', { name })),
    row(t('summary.start'), level(balance.start)),
    row(t('summary.costs', { name }), change(-balance.costs[seat])),
    row(t('summary.costs', { name: opponent }), change(balance.costs[1 - seat])),
    row(t('summary.luck'), change(sign * balance.luck)),
    !!balance.forfeit && row(t('summary.forfeit'), change(sign * balance.forfeit)),
    row(t(result.winner < 0 ? 'summary.stop' : 'summary.end'), level(balance.start + sign * (balance.end - balance.start))),
  );
}

/**
 * @param {Review} review
 * @param {number} seat
 * @param {Record<'remark' | 'placeOf', (move: Move) => string>} words
 * @param {(move: Move) => void} jump
 */
export function summaryOf(review, seat, { remark, placeOf }, jump) {
  const { moves, balance } = review.coach;
  /** @param {Move} move */
  const entry = (move) =>
    h(
      'li',
      {},
      h(
        'button',
        { type: 'button', 'data-id': 'mistake', click: () => jump(move) },
        h('b', { 'data-grade': move.grade, 'aria-hidden': true }, MARKS[move.grade]),
        h('span', {}, h('small', { class: 'dim' }, placeOf(move)), ' ', remark(move)),
      ),
    );
  const mistakes = moves.filter((move) => move.mistake).map(entry);
  return [
    h('h2', {}, t('summary.balance')),
    balanceTable(review, seat),
    h('p', { class: 'dim' }, t('summary.estimates')),
    !!balance.unjudged && h('p', {}, t('summary.unjudged', { count: balance.unjudged })),
    review.report.verdict === 'cheat' && h('p', {}, t('summary.cheat')),
    h('h2', {}, t('summary.mistakes')),
    mistakes.length ? h('ol', {}, mistakes) : h('p', { class: 'dim' }, t('summary.none')),
  ];
}

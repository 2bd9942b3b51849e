// What decided the match: each player's accuracy and lessons, and luck and skill.

import { retry } from '../../flow/drill.js';
import { say, t } from '../../i18n.js';
import { h, icon, iconButton } from '../../ui.js';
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
  const { name } = report.players[seat];
  /** @param {string} label @param {string} figure */
  const row = (label, figure) => h('tr', {}, h('th', { scope: 'row' }, label), h('td', {}, figure));
  return h(
    'table',
    { 'data-id': 'balance' },
    h('caption', { class: 'dim' }, t('summary.whose', { name })),
    row(t('summary.start'), level(balance.start)),
    row(t('summary.skill'), change(sign * balance.shown.skill)),
    row(t('summary.luck'), change(sign * balance.shown.luck)),
    !!balance.forfeit && row(t('summary.forfeit'), change(sign * balance.forfeit)),
    row(t(result.winner < 0 ? 'summary.stop' : 'summary.end'), level(balance.start + sign * (balance.end - balance.start))),
  );
}

/**
 * @param {Review} review
 * @param {number} seat
 * @param {(move: Move) => void} jump
 */
function lessonsOf({ id, report, coach, lessons, scores }, seat, jump) {
  const own = coach.lessons.flatMap((lesson, number) => (lesson.seat === seat ? [number] : []));
  /** @param {number} number */
  function entry(number) {
    const [{ grade, worst }, [place, verdict, reason]] = [coach.lessons[number], lessons[number].map(say)];
    return h(
      'li',
      {},
      h(
        'button',
        { type: 'button', 'data-id': 'mistake', click: () => jump(coach.moves[worst]) },
        h('b', { 'data-grade': grade, 'aria-hidden': true }, MARKS[grade]),
        h('span', {}, h('small', { class: 'dim' }, place), ' ', verdict, ' ', h('small', { class: 'reason' }, reason)),
      ),
      iconButton('again', `${t('summary.retry')}: ${place}`, { 'data-id': 'retry', click: () => retry(id, number) }),
    );
  }
  return h(
    'section',
    { 'data-id': 'lessons' },
    h('h2', {}, h('bdi', {}, report.players[seat].name)),
    h('p', { 'data-id': 'score' }, say(scores[seat])),
    own.length > 0 && h('button', { type: 'button', class: 'button small', 'data-id': 'retry-all', click: () => retry(id, own[0]) }, icon('again'), t('summary.retryAll')),
    own.length ? h('ol', {}, own.map(entry)) : h('p', { class: 'dim' }, t('summary.none')),
  );
}

/**
 * @param {Review} review
 * @param {number} seat
 * @param {(move: Move) => void} jump
 */
export function summaryOf(review, seat, jump) {
  const { unjudged, shown } = review.coach.balance;
  return [
    lessonsOf(review, seat, jump),
    lessonsOf(review, 1 - seat, jump),
    h('h2', {}, t('summary.balance')),
    balanceTable(review, seat),
    shown.cut && h('p', {}, t('summary.cut')),
    h('p', { class: 'dim' }, t('summary.estimates')),
    !!unjudged && h('p', {}, t('summary.unjudged', { count: unjudged })),
    review.report.verdict === 'cheat' && h('p', {}, t('summary.cheat')),
  ];
}

// What decided the match: luck, skill, and each mistake.

import { translator } from '../../i18n.js';
import { h } from '../../ui.js';
import { MARKS } from './coach.js';

/** @import { Move, Review } from '../../game/types.js' */

const t = translator({
  balance: ['Luck and skill', '運と実力'],
  whose: ['{name}’s chance to win the match', '{name}の試合の勝率'],
  start: ['At the start', '開始時'],
  costs: ['Skill: {name}’s errors', '実力：{name}のミス'],
  luck: ['Luck', '運'],
  forfeit: ['Forfeit', '投了・反則'],
  end: ['Result', '結果'],
  stop: ['Where the record stops', '記録の最後'],
  estimates: ['Luck, skill and figures with ≈ are estimates. A move is judged on what its player knew.', '運と実力、「約」のつく数値は推定です。各手は、その時点で本人が知っていた情報だけで判定します。'],
  unjudged: ['Moves not judged, since the record cannot show what their player had seen: {count}.', 'のぞいたカードが記録に残っていないため、{count}手は判定していません。'],
  cheat: ['A player cheated, so what counts as luck here may not have been.', '不正があったため、「運」が本当に偶然だったとは限りません。'],
  mistakes: ['Mistakes', 'ミス一覧'],
  none: ['None found.', 'ミスは見つかりませんでした。'],
});

/** @param {number} thousandths */
const level = (thousandths) => `${(thousandths / 10).toFixed(1)}%`;

/** @param {number} thousandths */
const change = (thousandths) => (thousandths < 0 ? '−' : '+') + level(Math.abs(thousandths));

/**
 * @param {Review} review
 * @param {number} seat
 */
function balanceTable({ report, coach: { balance } }, seat) {
  const sign = seat ? -1 : 1;
  const [name, opponent] = [seat, 1 - seat].map((each) => report.players[each].name);
  /** @param {string} label @param {string} figure */
  const row = (label, figure) => h('tr', {}, h('th', { scope: 'row' }, label), h('td', {}, figure));
  return h(
    'table',
    { 'data-id': 'balance' },
    h('caption', { class: 'dim' }, t('whose', { name })),
    row(t('start'), level(balance.start)),
    row(t('costs', { name }), change(-balance.costs[seat])),
    row(t('costs', { name: opponent }), change(balance.costs[1 - seat])),
    row(t('luck'), change(sign * balance.luck)),
    !!balance.forfeit && row(t('forfeit'), change(sign * balance.forfeit)),
    row(t(report.winner < 0 ? 'stop' : 'end'), level(balance.start + sign * (balance.end - balance.start))),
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
    h('h2', {}, t('balance')),
    balanceTable(review, seat),
    h('p', { class: 'dim' }, t('estimates')),
    !!balance.unjudged && h('p', {}, t('unjudged', { count: balance.unjudged })),
    review.report.verdict === 'cheat' && h('p', {}, t('cheat')),
    h('h2', {}, t('mistakes')),
    mistakes.length ? h('ol', {}, mistakes) : h('p', { class: 'dim' }, t('none')),
  ];
}

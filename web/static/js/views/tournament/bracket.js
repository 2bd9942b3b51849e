// A knockout's tree. A large one is shown in sections, from the present round on.

import { t } from '../../i18n.js';
import { h } from '../../ui.js';
import { pageOf } from './pager.js';
import { bracketDepth, matchPath, outcomeText, roundName } from './parts.js';
import { sideLines } from './rounds.js';

/** @import { Table, Tournament } from '../../tournament/types.js' */

/**
 * @param {Tournament} event
 * @param {number} round from 1
 * @param {number} number
 */
const tableAt = ({ rounds }, round, number) => rounds[round - 1]?.find(({ table }) => table === number);

/**
 * @param {Tournament} event
 * @param {number} round
 * @param {number} number of the table, which may be still to come
 */
function tie(event, round, number) {
  const series = round === bracketDepth(event) ? event.rounds.slice(round - 1).flat() : [];
  const through = [2 * number - 1, 2 * number].flatMap((feeder) => tableAt(event, round - 1, feeder)?.winner ?? []);
  /** @type {Table} */
  const table = series.at(-1) ?? tableAt(event, round, number) ?? { table: number, players: through, state: 'waiting' };
  const wins = (/** @type {string} */ key) => series.filter(({ winner }) => winner === key).length;
  const undecided = series.length > 0 && event.state !== 'finished';
  const lines = sideLines(event, undecided ? { ...table, winner: '', state: 'waiting' } : table, (key) => event.final > 1 && series.length > 0 && h('b', { class: 'figure' }, wins(key)));
  const vacant = Array.from({ length: 2 - lines.length }, () => h('span', { class: 'side-line vacant' }, table.reason === 'bye' && table.winner ? outcomeText(table) : '–'));
  const path = matchPath(table);
  const attributes = { class: 'tie', href: path && `#${path}`, title: !!table.match && outcomeText(table), 'data-id': 'tie', 'data-key': `${round}/${number}`, 'data-state': table.state };
  return h('li', {}, h(path ? 'a' : 'div', attributes, lines, vacant));
}

/**
 * @param {Tournament} event
 * @param {number} levels how many rounds a section has, at most
 * @param {import('./pager.js').Paging} paging
 */
export function bracket(event, levels, paging) {
  const depth = bracketDepth(event);
  const first = Math.max(1, Math.min(event.rounds.length, depth - levels + 1));
  const { shown, pager } = pageOf(Array.from({ length: 2 ** (depth - first) }, (_, i) => i + 1), 2 ** (levels - 1), paging);
  const columns = Array.from({ length: Math.min(levels, depth - first + 1) }, (_, level) => {
    const round = first + level;
    const numbers = [...new Set(shown.map((number) => Math.ceil(number / 2 ** level)))];
    return h('div', {}, h('p', { class: 'label' }, round === depth ? t('tournament.final') : roundName(event, round)), h('ol', {}, numbers.map((number) => tie(event, round, number))));
  });
  return [pager, h('div', { class: 'scroller', tabindex: 0, role: 'group', 'aria-label': t('tournament.tab.bracket'), 'data-id': 'bracket' }, h('div', { class: 'bracket' }, columns))];
}

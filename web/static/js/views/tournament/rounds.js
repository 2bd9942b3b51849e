// The tables of a round.

import { club } from '../../club/state.js';
import { t } from '../../i18n.js';
import { h, icon } from '../../ui.js';
import { linkButton } from '../club/parts.js';
import { entrantOf, matchPath, outcomeText, who } from './parts.js';

/** @import { Table, Tournament } from '../../tournament/types.js' */
/** @import { Child } from '../../ui.js' */

/**
 * @param {Tournament} event
 * @param {Table} table
 * @param {(key: string) => Child} [figure] what follows a name
 */
export function sideLines(event, { players, winner, state }, figure) {
  return players.map((key) =>
    h(
      'span',
      { class: 'side-line', 'data-won': key === winner, 'data-lost': state === 'done' && key !== winner, 'data-own': key === club.key },
      icon('check'),
      who(entrantOf(event, key)),
      key === winner && h('span', { class: 'visually-hidden' }, t('tournament.result.won')),
      figure?.(key),
    ),
  );
}

/** @param {Table} table */
function matchLink(table) {
  const path = matchPath(table);
  return path && (table.state === 'playing' ? linkButton('watch', 'eye', t('tournament.watch'), path) : linkButton('review', 'chart', t('tournament.review'), path));
}

/**
 * @param {Tournament} event
 * @param {Table[]} tables
 * @param {(table: Table) => Child} [tool]
 */
export function tableList(event, tables, tool) {
  /** @param {Table} table */
  const row = (table) =>
    h(
      'li',
      { class: 'table-row', 'data-key': table.table, 'data-state': table.state, 'data-reason': table.reason, 'aria-current': table.players.includes(club.key) ? 'true' : null },
      h('span', { class: 'figure dim' }, h('span', { class: 'visually-hidden' }, t('tournament.table')), table.table),
      h('div', {}, sideLines(event, table), h('small', { class: table.state === 'playing' ? 'dim beacon' : 'dim' }, outcomeText(table))),
      h('span', { class: 'tools' }, matchLink(table), tool?.(table)),
    );
  return h('ul', { class: 'rows', 'data-id': 'tables' }, tables.map(row));
}

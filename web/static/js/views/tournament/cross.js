// Every player's results in one grid: by opponent in a round robin, and by round in a Swiss.

import { t } from '../../i18n.js';
import { h } from '../../ui.js';
import { nameOf } from '../club/parts.js';
import { entrantOf, matchPath, outcomeText } from './parts.js';
import { entrantRow, headRow, nameCell } from './standings.js';

/** @import { Entrant, Table, Tournament } from '../../tournament/types.js' */

const MARKS = { won: '1', bye: '1', lost: '0', pending: '…', missed: '–' };

/**
 * @param {Tournament} event
 * @param {Entrant} player
 * @param {number} round from 0
 * @param {Table} [table]
 */
function resultCell(event, player, round, table) {
  const result = player.results[round] ?? 'missed';
  const other = table?.players.find((key) => key !== player.key);
  const opponent = other ? entrantOf(event, other) : undefined;
  const title = [t('tournament.round', { round: round + 1 }), opponent && nameOf(opponent), t(`tournament.result.${result}`), opponent && table && outcomeText(table)].filter(Boolean).join(' · ');
  const against = event.system === 'swiss' && result !== 'missed' && h('small', {}, opponent ? `#${opponent.rank}` : t('tournament.result.bye'));
  const path = table && matchPath(table);
  return h('td', { 'data-result': result, title }, h(path ? 'a' : 'span', { href: path && `#${path}`, 'data-id': `round-${round + 1}` }, h('b', {}, MARKS[result]), against));
}

/**
 * @param {Tournament} event
 * @param {Entrant[]} players those to show
 */
export function crossTable(event, players) {
  const seatings = event.rounds.map((tables) => new Map(tables.flatMap((table) => table.players.map((key) => [key, table]))));
  const byOpponent = event.system === 'round-robin';

  /** @param {Entrant} player */
  function cells(player) {
    const tables = seatings.map((seating) => seating.get(player.key));
    if (!byOpponent) return tables.map((table, round) => resultCell(event, player, round, table));
    return event.players.map(({ key }) => {
      const round = key === player.key ? -1 : tables.findIndex((table) => table?.players.includes(key));
      return round < 0 ? h('td', { 'data-self': key === player.key }) : resultCell(event, player, round, tables[round]);
    });
  }

  const columns = byOpponent ? event.players.map(({ rank }) => `#${rank}`) : event.rounds.map((_, round) => t('tournament.roundShort', { round: round + 1 }));
  const body = h('tbody', {}, players.map((player) => entrantRow(player, nameCell(event, player), h('td', {}, h('b', {}, player.points)), cells(player))));
  const grid = h('table', { class: 'ranking cross' }, headRow([t('tournament.points'), ...columns]), body);
  return [h('div', { class: 'scroller', tabindex: 0, role: 'group', 'aria-label': t('tournament.tab.cross'), 'data-id': 'cross' }, grid), h('p', { class: 'dim fine' }, t(byOpponent ? 'tournament.cross.byOpponent' : 'tournament.cross.byRound'))];
}

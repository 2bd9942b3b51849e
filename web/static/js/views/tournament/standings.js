// The players of a tournament, best first, and its podium.

import { club } from '../../club/state.js';
import { t } from '../../i18n.js';
import { h, icon } from '../../ui.js';
import { profilePath } from '../club/parts.js';
import { who } from './parts.js';

/** @import { Entrant, Tournament } from '../../tournament/types.js' */
/** @import { Child } from '../../ui.js' */

/**
 * @param {Entrant} player
 * @param {...(Child | Child[])} cells
 */
export const entrantRow = (player, ...cells) => h('tr', { 'aria-current': player.key === club.key ? 'true' : null, 'data-key': player.key, 'data-rank': player.rank, 'data-status': player.status }, h('td', {}, player.rank), ...cells);

/**
 * @param {Tournament} event
 * @param {Entrant} player
 */
export function nameCell({ state }, player) {
  const status = player.status !== 'active' && (player.status !== 'out' || state === 'running') && h('small', { class: 'dim' }, t(`tournament.status.${player.status}`));
  return h('th', { scope: 'row' }, h('a', { class: 'player-link', 'data-id': 'player', href: `#${profilePath(player.key)}` }, who(player), status));
}

/** @param {(string | false)[]} labels of the columns after the rank and the name */
export const headRow = (labels) => h('thead', {}, h('tr', {}, [t('club.column.rank'), t('club.column.player'), ...labels].map((label) => label && h('th', { scope: 'col' }, label))));

/**
 * @param {Tournament} event
 * @param {Entrant[]} players those to show
 * @param {{tool?: (player: Entrant) => Child, brief?: boolean}} [how] brief leaves out all but the first tie-break
 */
export function standingsTable(event, players, { tool, brief } = {}) {
  const begun = event.rounds.length > 0;
  const breaks = event.tie_breaks.slice(0, brief ? 1 : undefined);
  const columns = begun ? [t('tournament.points'), ...breaks.map((name) => t(`tournament.tie.${name}.short`))] : [t('club.column.rating')];
  /** @param {Entrant} player */
  const figures = (player) => (begun ? [h('td', {}, h('b', {}, player.points)), ...breaks.map((_, i) => h('td', {}, player.tie_breaks[i] ?? 0))] : [h('td', {}, Math.round(player.rating))]);
  return h(
    'table',
    { class: 'ranking', 'data-id': 'standings', 'data-begun': begun },
    headRow([...columns, !!tool && t('tournament.remove')]),
    h('tbody', {}, players.map((player) => entrantRow(player, nameCell(event, player), figures(player), tool && h('td', {}, tool(player))))),
  );
}

/** @param {Tournament} event */
export function tieBreakLegend({ system, tie_breaks: names }) {
  const lines = names.map((name) => h('li', {}, h('b', {}, t(`tournament.tie.${name}.short`)), ' ', t(`tournament.tie.${name}.help`)));
  return h('div', { class: 'dim fine tie-breaks', 'data-id': 'tie-breaks' }, h('p', {}, t(system === 'knockout' ? 'tournament.tie.knockout' : 'tournament.tie.order')), h('ol', {}, lines));
}

/** @param {Tournament} event */
export function podium({ state, players }) {
  const best = players.filter(({ status }) => status !== 'removed').slice(0, 3);
  if (state !== 'finished' || !best.some(({ points }) => points)) return false;
  /** @param {Entrant} player @param {number} i */
  const step = (player, i) => h('li', { 'data-place': i + 1 }, !i && icon('trophy'), who(player), h('span', { class: 'plinth' }, h('b', {}, i + 1), h('small', {}, t('tournament.pointsOf', { points: player.points }))));
  return h('ol', { class: 'podium', 'data-id': 'podium', 'aria-label': t('tournament.podium') }, best.map(step));
}

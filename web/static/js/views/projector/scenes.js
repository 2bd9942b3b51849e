// What the projector shows of a tournament, beside a match or in its place.

import { t } from '../../i18n.js';
import { h } from '../../ui.js';
import { qrCode } from '../sharing.js';
import { bracket } from '../tournament/bracket.js';
import { noteOf } from '../tournament/event.js';
import { pageOf } from '../tournament/pager.js';
import { kindText, openTables, who } from '../tournament/parts.js';
import { tableList } from '../tournament/rounds.js';
import { podium, standingsTable } from '../tournament/standings.js';

/** @import { Tournament } from '../../tournament/types.js' */
/** @import { Child } from '../../ui.js' */

// As much as fits at a size that the back of a room can read.
const NAMES = 24;
const ROWS = 12;
const TABLES = 6;
const BRACKET_LEVELS = 4;
/** Beyond these, the leaders would be too long out of sight. */
const MAX_PAGES = 4;

/**
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
const column = (title, ...content) => h('section', {}, h('h2', {}, title), ...content);

/**
 * @param {string} link
 * @param {string} title
 */
export const invitation = (link, title) => h('section', { class: 'call-in' }, h('h2', {}, title), qrCode(link, t('tournament.qr')), h('p', { class: 'figure', 'data-id': 'link', translate: 'no' }, link.replace(/^https:\/\/|#\/$/g, '')));

/**
 * @param {Tournament} event
 * @param {number} page
 */
function entrants(event, page) {
  const { shown, pager } = pageOf(event.players, NAMES, { page });
  return column(t('tournament.entrants', { count: event.players.length }), h('p', { class: 'dim' }, kindText(event)), h('ul', { class: 'names', 'data-id': 'entrants' }, shown.map((player) => h('li', {}, who(player)))), pager);
}

/**
 * @param {Tournament} event
 * @param {number} page
 * @param {boolean} [brief]
 */
function standings(event, page, brief) {
  const { shown, pager } = pageOf(event.players, ROWS, { page: page % MAX_PAGES });
  return column(t('tournament.tab.standings'), standingsTable(event, shown, { brief }), pager);
}

/**
 * @param {Tournament} event
 * @param {number} page
 */
function tables(event, page) {
  const { shown, pager } = pageOf(event.rounds.at(-1)?.filter(({ players }) => players.length === 2) ?? [], TABLES, { page: page % MAX_PAGES });
  return column(t('projector.tables'), tableList(event, shown), pager);
}

/**
 * @param {Tournament} event
 * @param {{link: string, match?: string, page: number}} now match is the one on show; page goes up by itself
 * @returns {Child[]}
 */
export function sceneOf(event, { link, match, page }) {
  const knockout = event.system === 'knockout';
  const callIn = () => invitation(link, t(event.late_entry ? 'projector.enter' : 'projector.follow'));
  if (event.state !== 'finished' && !event.rounds.length) return [callIn(), entrants(event, page)];
  if (match) return [knockout ? tables(event, page) : standings(event, page, true)];
  if (event.state === 'finished') return [column(t('tournament.podium'), noteOf(event), podium(event)), event.rounds.length > 0 && standings(event, page, true)];
  if (knockout) return [h('section', {}, bracket(event, BRACKET_LEVELS, { page }))];
  return [standings(event, page), openTables(event).length ? tables(event, page) : callIn()];
}

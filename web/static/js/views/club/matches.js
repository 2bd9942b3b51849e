// Lists of rated matches.

import { ask } from '../../club/api.js';
import { actAsAdmin } from '../../club/login.js';
import { club } from '../../club/state.js';
import { t } from '../../i18n.js';
import { fill, h, icon, set } from '../../ui.js';
import { formatName } from '../fields.js';
import { changeMark } from '../rating.js';
import { nothing, pagedList } from './list.js';
import { momentOf, nameOf, named, outcomeLine } from './parts.js';

/** @import { ClubMatch } from '../../club/types.js' */

const PAGE_SIZE = 10;

/**
 * The row stays after it is voided, so that a slip can be undone.
 * @param {ClubMatch} match
 * @param {HTMLElement} row
 */
function voidButton(match, row) {
  const outcome = outcomeLine();
  const click = () =>
    outcome.run(async () => {
      await actAsAdmin({ action: match.void ? 'unvoid' : 'void', match: match.match });
      match.void = !match.void;
      show();
    });
  const element = h('button', { type: 'button', class: 'button small', 'data-id': 'void', click });
  function show() {
    set(row, { 'data-void': !!match.void });
    fill(element, t(match.void ? 'admin.unvoid' : 'admin.void'));
  }
  show();
  return [element, outcome.element];
}

/**
 * @param {ClubMatch} match
 * @param {string} [viewer] the key from whose side it is won or lost
 */
export function matchRow(match, viewer) {
  const { players, winner, reason } = match;
  const seat = players.findIndex(({ key }) => key === viewer);
  const side = (/** @type {number} */ at) => {
    const { rating, change } = players[at];
    return h(
      'span',
      { class: 'side-line', 'data-won': at === winner },
      icon('trophy'),
      h('span', { class: 'who' }, named(players[at])),
      rating !== undefined && [h('span', { class: 'figure' }, Math.round(rating)), changeMark(change ?? 0)],
    );
  };
  const accuracy = players[seat]?.accuracy;
  const notes = [formatName(match.format), momentOf(match.time), reason !== 'played' && t(`matches.reason.${reason === 'forfeit' ? 'abandoned' : reason}`), accuracy && t('matches.accuracy', { accuracy: Math.round(accuracy) })];
  const spoken = h('span', { class: 'visually-hidden' }, t('club.won', { name: nameOf(players[winner]) }));
  const link = h('a', { href: `#/club/match/${match.match}`, 'data-id': 'review' }, (seat < 0 ? [winner, 1 - winner] : [seat, 1 - seat]).map(side), spoken, h('small', { class: 'dim' }, notes.filter(Boolean).join(' · ')));
  const row = h('li', { class: 'match-row', 'data-match': match.match, 'data-outcome': seat >= 0 && (seat === winner ? 'won' : 'lost') }, link);
  if (club.admin) row.append(...voidButton(match, row));
  return row;
}

/**
 * @param {() => {format?: string, player?: string}} filter
 * @param {() => string | undefined} viewer
 */
export function matchList(filter, viewer) {
  return pagedList('club-matches', {
    fetchPage: (next) => ask('/matches', { query: { ...filter(), limit: PAGE_SIZE, next } }).then((page) => [page.matches, page.next]),
    row: (/** @type {ClubMatch} */ match) => matchRow(match, viewer()),
    empty: () => nothing(t('club.noMatches')),
  });
}

// The club's first screen: its leaderboard, who is online, and the latest matches.

import { ask } from '../../club/api.js';
import { logIn } from '../../club/login.js';
import { club, setClub, watchClub } from '../../club/state.js';
import { play } from '../../flow/online.js';
import { t } from '../../i18n.js';
import { checkbox, ratedSwitch } from '../../switches.js';
import { fill, h, icon } from '../../ui.js';
import { choice } from '../fields.js';
import { button, page } from '../page.js';
import { ratingText } from '../rating.js';
import { challengeButton } from './challenge.js';
import { nothing, pagedList } from './list.js';
import { matchList } from './matches.js';
import { formatTabs, linkButton, playerLink, profilePath, section, viewed } from './parts.js';

/** @import { Standing } from '../../club/types.js' */

const BOARD_PAGE = 25;
const ONLINE_PAGE = 10;
const ONLINE_REFRESH = 20_000;
const COLUMNS = /** @type {const} */ (['rank', 'player', 'rating', 'skill', 'matches']);

/**
 * @param {Standing} player
 * @param {Standing} [before]
 */
function standingRows(player, before) {
  const row = h(
    'tr',
    { 'aria-current': player.key === club.key ? 'true' : null, 'data-rank': player.rank },
    h('td', {}, player.rank ?? '–'),
    h('th', { scope: 'row' }, playerLink({ ...player, bot: false })),
    h('td', {}, h('b', {}, ratingText(player)), h('small', {}, ` ±${Math.round(player.error)}`)),
    h('td', {}, Math.round(player.skill)),
    h('td', {}, player.matches),
  );
  if (!player.provisional || before?.provisional) return row;
  return [h('tr', { class: 'divider' }, h('td', { colspan: COLUMNS.length }, t('club.provisional'))), row];
}

function emptyBoard() {
  const click = () => play({ kind: 'quick', settings: { format: viewed.format }, from: '/club' });
  return h('div', { class: 'panel empty' }, icon('trophy'), t(viewed.bots ? 'club.noBots' : 'club.noPlayers'), !viewed.bots && button('quick', 'bolt', t('home.mode.quick'), { class: 'button primary', click }));
}

function leaderboard() {
  return pagedList('leaderboard', {
    fetchPage: (next) => ask('/leaderboard', { query: { format: viewed.format, bots: viewed.bots, limit: BOARD_PAGE, next } }).then((found) => [found.players, found.next]),
    row: standingRows,
    empty: emptyBoard,
    table: (rows) => h('table', { class: 'standings' }, h('thead', {}, h('tr', {}, COLUMNS.map((column) => h('th', { scope: 'col' }, t(`club.column.${column}`))))), rows),
  });
}

/** It keeps itself fresh, unless the visitor has asked for more of it or is about to press something in it. */
function onlineList() {
  let paged = false;
  const list = pagedList('online-players', {
    async fetchPage(next) {
      paged = !!next;
      const found = await ask('/online', { query: { format: viewed.format, limit: ONLINE_PAGE, next } });
      return [found.players?.filter((/** @type {Standing} */ { key }) => key !== club.key), found.next];
    },
    row: (/** @type {Standing} */ player) => h('li', { class: 'online-row' }, h('span', { class: 'beacon' }), playerLink(player), h('span', { class: 'figure' }, ratingText(player)), challengeButton(player)),
    empty: () => nothing(t('club.nobodyOnline')),
  });
  const timer = setInterval(() => document.hidden || paged || list.element.querySelector('li:hover, :focus') || list.freshen(), ONLINE_REFRESH);
  return { ...list, dispose: () => clearInterval(timer) };
}

export function boardScreen() {
  const [board, online] = [leaderboard(), onlineList()];
  const matches = matchList(() => ({ format: viewed.format }), () => club.key);
  const kinds = /** @type {const} */ (['people', 'bots']).map((value) => ({ value, label: t(`club.kind.${value}`) }));
  const kind = choice('kind', t('club.kind'), kinds, viewed.bots ? 'bots' : 'people', (value) => {
    viewed.bots = value === 'bots';
    board.reload();
  });
  const links = h('nav', { class: 'row', 'aria-label': t('club.yours') });
  const showLinks = () =>
    fill(
      links,
      club.known && !!club.key && linkButton('profile', 'chart', t('club.profile'), profilePath(club.key)),
      linkButton('key', 'key', t('key.title'), '/club/key'),
      club.admin && linkButton('admin', 'shield', t('admin.link'), '/club/admin'),
    );
  const element = page(
    'club',
    club.name || t('home.club'),
    showLinks(),
    h(
      'div',
      { class: 'club-columns' },
      h(
        'section',
        { class: 'club-section', 'aria-label': t('club.board') },
        h('div', { class: 'filters' }, formatTabs(() => [board, online, matches].forEach((list) => list.reload())), kind),
        board.element,
        h('p', { class: 'dim fine' }, t('club.legend')),
      ),
      h(
        'div',
        { class: 'club-side' },
        section(t('club.online'), online.element, !club.known && h('p', { class: 'dim fine' }, t('club.playFirst'))),
        section(t('club.recent'), matches.element),
        section(t('club.settings'), h('div', { class: 'checks' }, ratedSwitch(), checkbox('listed', t('club.listed'), club.listed, (listed) => setClub({ listed })))),
      ),
    ),
  );

  if (club.played && !club.known) logIn().catch(() => {}); // a match may have been counted in the player's absence
  // A login, or the club's name, can come after the screen.
  const facts = () => [club.key, club.known, club.admin].join();
  let shown = facts();
  const stopWatching = watchClub(() => {
    element.querySelector('h1')?.replaceChildren(club.name || t('home.club'));
    if (shown === facts()) return;
    shown = facts();
    showLinks();
    for (const list of [board, online, matches]) list.reload();
  });
  return {
    element,
    dispose() {
      online.dispose();
      stopWatching();
    },
  };
}

// The club's tournaments.

import { t } from '../../i18n.js';
import { listTournaments } from '../../tournament/api.js';
import { listed, tournamentPath } from '../../tournament/state.js';
import { h, icon, set } from '../../ui.js';
import { pagedList } from '../club/list.js';
import { dayOf, linkButton } from '../club/parts.js';
import { page } from '../page.js';
import { kindText, startText } from './parts.js';

/** @import { Heading } from '../../tournament/types.js' */

const REFRESH = 10_000;
const BADGES = { open: 'badge good', running: 'badge rated', finished: 'badge' };

/** @param {Heading} heading */
function headingRow(heading) {
  const { id, name, state, entrants = 0, created } = heading;
  const when = state === 'open' ? startText(heading) : state === 'finished' && dayOf(heading.starts ?? created);
  const entered = state !== 'finished' && listed('entered').includes(id) && h('span', { class: 'badge own' }, t('tournament.entered'));
  const link = h(
    'a',
    { href: `#${tournamentPath(id)}`, 'data-id': 'tournament' },
    h('span', { class: 'who' }, h('bdi', { class: 'name' }, name), h('span', { class: BADGES[state] }, t(`tournament.state.${state}`)), entered),
    h('small', { class: 'dim' }, [kindText(heading), t('tournament.entrants', { count: entrants }), when].filter(Boolean).join(' · ')),
  );
  return h('li', { class: 'match-row', 'data-state': state }, link);
}

export function listScreen() {
  let paged = false;
  const list = pagedList('tournaments', {
    async fetchPage(next) {
      paged = !!next;
      const found = await listTournaments(next);
      return [found.tournaments ?? null, found.next];
    },
    row: headingRow,
    empty: () => h('div', { class: 'panel empty' }, icon('trophy'), t('tournament.none')),
  });
  const timer = setInterval(() => document.hidden || paged || list.element.querySelector('li:hover, :focus') || list.freshen(), REFRESH);
  const create = set(linkButton('new', 'trophy', t('tournament.new'), '/tournaments/new'), { class: 'button primary' });
  return { element: page('tournaments', t('tournament.all'), h('div', { class: 'row' }, create), list.element), dispose: () => clearInterval(timer) };
}

// The club's matches that are on now.

import { liveMatches } from '../../flow/watch.js';
import { failureOf } from '../../game/failure.js';
import { t } from '../../i18n.js';
import { fill, h, icon, set } from '../../ui.js';
import { formatName } from '../fields.js';
import { page } from '../page.js';
import { followPress } from '../press.js';
import { nameTags, ratingText } from '../rating.js';

/** @import { Contender, Live } from '../../flow/watch.js' */

const POLL_TIME = 4000;
const SHORT_KEY = 8;

/**
 * @param {Contender} player
 * @param {number} seat
 */
function contender(player, seat) {
  const name = h('bdi', { class: 'name' }, player.name || player.key.slice(0, SHORT_KEY));
  return h('span', { class: `who ${seat ? 'them' : 'me'}` }, name, nameTags(player), h('small', {}, ratingText(player)));
}

/** @param {Live} live */
function rowOf({ match, format, players, tournament, round = 0, table = 0 }) {
  const terms = h('span', { class: 'row' }, h('span', { class: 'badge' }, formatName(format)), tournament && h('span', { class: 'badge rated' }, icon('trophy'), t('watch.sitting', { round, table })));
  return h('li', {}, h('a', { href: `#/watch/${match}`, 'data-id': 'live-match', 'data-match': match }, players.map(contender), terms, icon('next')));
}

/**
 * @param {string} iconName
 * @param {string} title
 * @param {string} help
 */
const statement = (iconName, title, help) => h('div', { class: 'live-nothing' }, h('span', { class: 'emblem' }, icon(iconName)), h('h2', {}, title), h('p', { class: 'dim' }, help));

export function liveScreen() {
  const status = h('p', { class: 'beacon', role: 'status' }, t('activity.connecting'));
  const list = h('div', { 'data-id': 'live-matches' });
  const link = (/** @type {'tournaments' | 'projector'} */ id, /** @type {string} */ iconName) => h('a', { class: 'button small', 'data-id': id, href: `#/${id}` }, icon(iconName), t(`watch.link.${id}`));
  const links = h('div', { class: 'row' }, link('tournaments', 'flag'), link('projector', 'eye'));
  const leaving = new AbortController();
  const isPressed = followPress(list);
  let [drawn, timer] = ['', 0];

  /**
   * @param {string} text
   * @param {boolean} lost
   */
  const tell = (text, lost) => status.textContent !== text && fill(set(status, { 'data-lost': lost }), text);

  /** @param {Live[]} matches */
  function draw(matches) {
    tell(t(matches.length > 1 ? 'watch.count.many' : matches.length ? 'watch.count.one' : 'watch.count.none', { count: matches.length }), false);
    if (isPressed() || drawn === JSON.stringify(matches)) return; // a row must not move beneath a finger
    drawn = JSON.stringify(matches);
    const focused = list.querySelector(':focus')?.getAttribute('data-match');
    fill(list, matches.length ? h('ul', { class: 'live-list' }, matches.map(rowOf)) : statement('eye', t('watch.none'), t('watch.noneHelp')));
    [...list.querySelectorAll('a')].find((row) => row.dataset.match === focused)?.focus({ preventScroll: true });
  }

  async function poll() {
    try {
      if (!document.hidden || !drawn) draw(await liveMatches({}, leaving.signal));
    } catch (error) {
      if (failureOf(error).code === 'no_club') {
        for (const part of [status, links]) set(part, { hidden: true });
        return void fill(list, statement('warning', t('watch.noClub'), t('watch.noClubHelp')));
      }
      tell(t('waiting.serverLost'), true);
    }
    if (!leaving.signal.aborted) timer = setTimeout(poll, POLL_TIME);
  }

  void poll();
  return {
    element: page('live', t('watch.list'), links, status, list),
    dispose() {
      leaving.abort();
      clearTimeout(timer);
    },
  };
}

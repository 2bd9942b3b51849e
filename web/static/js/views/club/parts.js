// What the club's screens share.

import { keyInPath } from '../../club/api.js';
import { failureOf } from '../../game/failure.js';
import { language, t, tIfKnown } from '../../i18n.js';
import { fill, h, icon, set } from '../../ui.js';
import { FORMATS, choice, formatName, usualFormat } from '../fields.js';
import { button, interlude } from '../page.js';
import { nameTags } from '../rating.js';

/** @import { Member } from '../../club/types.js' */
/** @import { Child } from '../../ui.js' */

const SHORT_KEY = 8;

/** What the visitor last looked at, so that the screens agree while the page is open. */
export const viewed = { format: /** @type {string} */ (usualFormat()), bots: false, player: '' };

/** @param {string} key */
export const shortKey = (key) => key.slice(0, SHORT_KEY);

/** @param {{key: string, name: string}} player who may have had their name removed */
export const nameOf = ({ key, name }) => name || shortKey(key);

/** @param {Member} player */
export const named = (player) => [h('bdi', { class: player.name ? 'name' : 'name key' }, nameOf(player)), ...nameTags(player)];

/** @param {string} key */
export const profilePath = (key) => `/club/player/${keyInPath(key)}`;

/**
 * The short key is there since default names, such as a bot's, belong to nobody.
 * @param {Member} player
 */
export function playerLink(player) {
  const key = !!player.name && h('small', { class: 'key' }, shortKey(player.key));
  return h('a', { class: 'player-link', 'data-id': 'player', href: `#${profilePath(player.key)}` }, h('span', { class: 'who' }, named(player)), key);
}

/** @param {string} time */
export const dayOf = (time) => new Date(time).toLocaleDateString(language(), { dateStyle: 'medium' });

/** @param {string} time */
export const momentOf = (time) => new Date(time).toLocaleString(language(), { dateStyle: 'short', timeStyle: 'short' });

/**
 * @param {string} id
 * @param {string} iconName
 * @param {string} label
 * @param {string} path
 */
export const linkButton = (id, iconName, label, path) => h('a', { class: 'button small', 'data-id': id, href: `#${path}` }, icon(iconName), label);

/**
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export const section = (title, ...content) => h('section', { class: 'club-section' }, h('h2', {}, title), ...content);

/**
 * A screen with one thing to say.
 * @param {string} id
 * @param {() => void} back
 * @param {string} iconName
 * @param {string} title
 * @param {string} help
 * @param {...(Child | Child[])} content
 */
export function statement(id, back, iconName, title, help, ...content) {
  return { element: interlude(id, back, h('span', { class: 'emblem' }, icon(iconName)), h('h1', {}, title), h('p', { class: 'dim' }, help), ...content) };
}

/** @param {() => void} changed */
export function formatTabs(changed) {
  const options = FORMATS.map((value) => ({ value, label: formatName(value) }));
  return choice('format', t('setup.format'), options, viewed.format, (format) => {
    viewed.format = format;
    changed();
  });
}

/** @param {unknown} error */
export const wordError = (error) => tIfKnown(`club.error.${failureOf(error).code}`) ?? t('club.error.unknown');

/**
 * Stands in for what could not be fetched.
 * @param {string} text
 * @param {() => void} [retry]
 */
export function troubleNote(text, retry) {
  return h('div', { class: 'list-foot' }, h('p', { class: 'trouble', role: 'alert' }, text), retry && button('retry', 'again', t('failure.remedy.retry'), { class: 'button small', click: retry }));
}

/**
 * A line that says how a request went, and the way to make one at a time.
 * @param {(error: unknown) => string} [word]
 */
export function outcomeLine(word = wordError) {
  const element = h('p', { class: 'outcome-line', role: 'status', 'data-id': 'outcome' });
  let busy = false;
  /** @param {() => Promise<string | void>} work may give a word on its success */
  async function run(work) {
    if (busy) return;
    busy = true;
    fill(set(element, { 'data-state': 'busy' }), t('club.working'));
    try {
      const said = await work();
      fill(set(element, { 'data-state': 'done' }), said ?? '');
    } catch (error) {
      fill(set(element, { 'data-state': failureOf(error).code }), word(error));
    }
    busy = false;
  }
  return { element, run };
}

// The two names, and each one's chance to win the match.

import { t } from '../../i18n.js';
import { fill, h, set } from '../../ui.js';

/** @import { Chance, Frame } from '../../game/types.js' */

/**
 * Only what is certain is shown as 0% or 100%.
 * @param {Chance} chance
 */
const percentOf = ({ match, match_exact: exact }) => (exact && match % 1 === 0 ? 100 * match : Math.max(1, Math.min(99, Math.round(100 * match))));

export function createOdds() {
  const sides = ['me', 'them'].map((side) => h('p', { class: side }));
  const bar = h('div', { class: 'odds-bar' }, h('i'));
  const element = h('section', { class: 'odds', 'data-id': 'odds', 'aria-label': t('watch.odds'), title: t('watch.oddsHelp') }, sides[0], h('span', { class: 'label', 'aria-hidden': true }, t('watch.odds')), sides[1], bar);
  /** @type {number | undefined} seat 0's, which stays until the next is known */
  let percent;

  /**
   * @param {Frame} frame
   * @param {Chance} [chance]
   */
  function render({ players, result }, chance) {
    if (result) percent = result.winner < 0 ? undefined : 100 * (1 - result.winner);
    else if (chance) percent = percentOf(chance);
    const figures = percent === undefined ? ['–', '–'] : [`${percent}%`, `${100 - percent}%`];
    sides.forEach((side, seat) => fill(side, h('bdi', { class: 'name' }, players[seat].name), ' ', h('b', {}, figures[seat])));
    set(element, { 'data-known': percent !== undefined });
    bar.style.setProperty('--share', `${percent ?? 50}%`);
  }

  return { element, render };
}

// The points, the pot and the sets won.

import { t } from '../../i18n.js';
import { h, set } from '../../ui.js';

/** @import { Catalog, Frame } from '../../game/types.js' */

/**
 * @param {Frame} frame
 * @param {number} seat
 */
export function setPips({ view, settings }, seat) {
  const [won, needed] = [view.sets[seat], settings.sets];
  const pips = Array.from({ length: needed }, (_, i) => h('i', { class: i < won && 'won' }));
  return h('span', { class: 'pips', role: 'img', 'aria-label': t('sets.setsWon', { won, needed }) }, pips);
}

/** @param {Catalog} catalog */
export function createScore(catalog) {
  const goal = catalog.points_per_set;
  const segments = Array.from({ length: goal }, () => h('i'));
  const figure = h('b');
  const element = h('div', { class: 'score', role: 'img' }, h('span', { class: 'segments' }, segments), figure, h('small', {}, `/${goal}`));

  /**
   * @param {Frame} frame
   * @param {number} seat
   */
  function render({ view }, seat) {
    const score = view.score[seat];
    const reach = score + (view.turn === seat ? view.pot : 0);
    figure.textContent = String(score);
    set(element, { 'aria-label': t('sets.score', { score, goal }) });
    segments.forEach((segment, i) => set(segment, { class: i < score ? 'scored' : i < reach && 'at-stake' }));
  }

  return { element, figure, render };
}

export function createPot() {
  const count = h('b');
  const figure = h('div', { class: 'pot' }, count);
  return {
    element: h('div', { class: 'zone' }, h('span', { class: 'label' }, t('sets.pot')), figure),
    figure,
    /** @param {Frame} frame */
    render({ view }) {
      count.textContent = String(view.pot);
      set(figure, { 'data-empty': view.pot === 0 });
    },
  };
}

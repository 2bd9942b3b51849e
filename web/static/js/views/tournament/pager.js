// Long lists, a page at a time.

import { t } from '../../i18n.js';
import { h, iconButton } from '../../ui.js';

/**
 * @typedef {object} Paging Which page is on show, and how to turn to another.
 * @property {number} page from 0; it may lie beyond the last
 * @property {(page: number) => void} [turn] without it there are no buttons, and the pages go round
 */

/**
 * @param {string} id
 * @param {string} label
 * @param {number} at from 0
 * @param {number} count
 * @param {(to: number) => void} turn
 */
export function stepper(id, label, at, count, turn) {
  /** @param {'first' | 'previous' | 'next' | 'last'} way @param {number} to */
  const step = (way, to) => {
    const off = to === at || to < 0 || to >= count;
    return iconButton(way, t(`tournament.turn.${way}`), { 'data-id': `${id}-${way}`, 'data-repeats': true, 'aria-disabled': off, click: () => off || turn(to) });
  };
  return h('div', { class: 'stepper', role: 'group', 'aria-label': label }, step('first', 0), step('previous', at - 1), h('b', {}, label), step('next', at + 1), step('last', count - 1));
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {Paging} paging
 */
export function pageOf(items, size, { page, turn }) {
  const count = Math.max(1, Math.ceil(items.length / size));
  const at = turn ? Math.min(page, count - 1) : page % count;
  const shown = items.slice(at * size, (at + 1) * size);
  const label = t('tournament.range', { first: at * size + 1, last: at * size + shown.length, all: items.length });
  return { shown, pager: count > 1 && (turn ? stepper('page', label, at, count, turn) : h('p', { class: 'dim range' }, label)) };
}

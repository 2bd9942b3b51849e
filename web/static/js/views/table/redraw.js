import { fill } from '../../ui.js';

/** @import { Child } from '../../ui.js' */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills an element, unless it shows that already. Most of a table is the same from
 * one card to the next, and icons are slow to make.
 * @param {Element} element
 * @param {string} what stands for all that the content depends on
 * @param {() => (Child | Child[])[]} content
 */
export function redraw(element, what, content) {
  if (drawn.get(element) !== what) fill(element, ...content());
  drawn.set(element, what);
}

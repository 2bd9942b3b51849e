// Cards and items, as every screen draws them.

import { say } from './i18n.js';
import { h, icon, svg } from './ui.js';

/** @import { Catalog } from './game/types.js' */

// Strokes on a 12 by 20 grid, so that a card looks the same without any font.
const DIGITS = [
  'M3 0h6l3 3v14l-3 3H3l-3-3V3z',
  'M2 4l4-4h1v20',
  'M0 4V3l3-3h6l3 3v5L0 16v4h12',
  'M0 3l3-3h6l3 3v4l-3 3H5h4l3 3v4l-3 3H3l-3-3',
  'M9.5 20V0h-1L0 12v3h13',
  'M12 0H1v9h8l3 3v5l-3 3H3l-3-3',
  'M10 0H4L0 4v13l3 3h6l3-3v-5L9 9H0',
  'M0 0h12v3L5 20',
  'M3 0h6l2.5 2.5v4.5L9 9.5H3L.5 7V2.5zM3 9.5h6l3 3V17l-3 3H3l-3-3v-4.5z',
  'M2 20h6l4-4V3L9 0H3L0 3v5l3 3h9',
];

/** @param {number} value */
function numeral(value) {
  const digits = value === 10 ? [[1, -10], [0, 6]] : [[value, 0]];
  return svg(
    'g',
    { class: 'numeral', transform: `translate(25 31) scale(${value === 10 ? 1.1 : 1.35}) translate(-6 -10)` },
    digits.map(([digit, x]) => svg('path', { d: DIGITS[digit], transform: `translate(${x})` })),
  );
}

/** @param {number} value lights that many of ten bars */
function meter(value) {
  return Array.from({ length: 10 }, (_, i) =>
    svg('rect', { class: i < value ? 'lit' : 'unlit', x: 7.4 + i * 3.6, y: 60.5 - i * 0.5, width: 2.6, height: 2.5 + i * 0.5 }),
  );
}

/**
 * A card, without a label: its holder says what it is.
 * @param {number} value 0 for its back
 * @param {'up' | 'private'} [side] a private card is face down, and known all the same
 */
export function card(value, side = 'up') {
  const body = svg('path', { class: 'body', d: 'M7 1h39a3 3 0 0 1 3 3v59l-6 6H4a3 3 0 0 1-3-3V7z' });
  const art = value ? [numeral(value), ...meter(value)] : [svg('use', { href: '#card-back' })];
  return svg('svg', { class: `card ${value ? side : 'down'}`, 'data-value': value, viewBox: '0 0 50 70', 'aria-hidden': true }, body, art);
}

/**
 * An item without an icon of its own gets its kind's.
 * @param {Catalog} catalog
 * @param {string} id
 */
export function itemIcon(catalog, id) {
  return icon(document.getElementById(`i-${id}`) ? id : `kind-${catalog.items[id].kind}`);
}

/**
 * The content of an element of class "item", which takes the item's kind as data-kind.
 * @param {Catalog} catalog
 * @param {string} id
 */
export function itemFace(catalog, id) {
  const { name, text } = catalog.items[id];
  return [itemIcon(catalog, id), h('span', { class: 'item-name' }, name), h('span', { class: 'item-text' }, say(text))];
}

// The middle of the table: where each of the ten cards is, and what is at stake.

import { card, itemIcon } from '../../cards.js';
import { t } from '../../i18n.js';
import { fill, h, icon, set } from '../../ui.js';
import { flip } from './motion.js';
import { redraw } from './redraw.js';
import { sideOf } from './seat.js';

/** @import { Catalog, Frame, Slot, View } from '../../game/types.js' */
/** @import { Format } from '../formats.js' */

/** @typedef {{side: string, text: string}} Eye marks a face-down card that a player has seen */

const DECK = 7;
const CARDS = 10;

/**
 * A place for one card, which turns over when what it shows changes.
 * @param {string} [className]
 */
function createPlace(className = '') {
  const element = h('div', { class: `place ${className}`, role: 'img' });
  let shown = '';

  /**
   * @param {Slot} slot
   * @param {string} zone
   * @param {number} [delay]
   * @param {Eye[]} [eyes]
   */
  function show({ card: value, face_up: faceUp }, zone, delay, eyes = []) {
    const what = faceUp ? value : value ? t('table.knownCard', { card: value }) : t('table.faceDown');
    set(element, { 'aria-label': [`${zone}: ${what}`, ...eyes.map(({ text }) => text)].join(', ') });
    const face = `${value} ${faceUp} ${eyes.map(({ side }) => side).join()}`;
    if (face === shown) return;
    const drawn = card(value, faceUp ? 'up' : 'private');
    fill(element, drawn, eyes.map(({ side, text }) => h('span', { class: `spied ${side}`, title: text }, icon('eye'))));
    if (shown) flip(drawn, delay);
    shown = face;
  }

  return { element, show };
}

/** @param {number} value */
const faceUp = (value) => ({ card: value, face_up: value !== 0, spied: false });

/**
 * Returns all ten slots in order, with a review's hidden cards filled in.
 * @param {Frame} frame
 * @returns {Slot[]}
 */
function slotsOf({ view, hidden }) {
  const turned = view.base ? [...view.discards, view.base] : [];
  return [...turned.map(faceUp), ...view.deck, ...view.void].map((slot, i) => ({ ...slot, card: slot.card || (hidden?.[i] ?? 0) }));
}

/**
 * @param {Frame} frame
 * @param {Slot} slot
 * @param {number} place
 * @returns {Eye[]}
 */
function eyesOn(frame, { spied, face_up: shown }, place) {
  if (!frame.seen) return spied ? [{ side: 'them', text: t('table.spied') }] : [];
  return frame.seen.flatMap((places, seat) => (places.includes(place) && !shown ? { side: sideOf(frame, seat), text: t('table.seenBy', { name: frame.players[seat].name }) } : []));
}

/**
 * @param {HTMLElement[]} cells
 * @param {View} view
 */
function track(cells, view) {
  const known = [...view.deck, ...view.void].filter((slot) => !slot.face_up).map((slot) => slot.card);
  cells.forEach((cell, i) => {
    const value = i + 1;
    const state = view.unknown.includes(value) ? 'unknown' : known.includes(value) ? 'known' : 'seen';
    const label = `${value}: ${value === view.base ? t('table.base') : t(`table.card.${state}`)}`;
    set(cell, { class: state, 'data-base': value === view.base, title: label });
    redraw(cell, label, () => [h('span', { 'aria-hidden': true }, value), h('span', { class: 'visually-hidden' }, label)]);
  });
}

/**
 * @param {Catalog} catalog
 * @param {Format} format
 */
export function createFelt(catalog, format) {
  const places = Array.from({ length: CARDS }, () => createPlace());
  const base = createPlace('base');
  const [voidLabel, baseLabel, discardsLabel, deckLabel] = [0, 0, 0, 0].map(() => h('span', { class: 'label' }));
  const stake = format.createStake();
  const effects = h('ul', { class: 'effects' });
  const cells = places.map(() => h('li'));
  const tracker = h('ol', { class: 'tracker', 'aria-label': t('table.tracker') }, cells);
  const legend = /** @type {const} */ (['unknown', 'known', 'seen']).map((state) => h('span', { class: state }, t(`table.card.${state}`)));
  const elementsOf = (/** @type {typeof places} */ some) => some.map((place) => place.element);

  const element = h(
    'section',
    { class: 'felt', 'aria-label': t('table.title') },
    h(
      'div',
      { class: 'felt-layout' },
      h('div', { class: 'zone zone-void' }, voidLabel, h('div', { class: 'void' }, elementsOf(places.slice(DECK)))),
      h('div', { class: 'zone zone-base' }, baseLabel, base.element),
      h('div', { class: 'zone' }, stake.element, effects),
      h('div', { class: 'zone-rail' }, discardsLabel, deckLabel, h('div', { class: 'rail' }, elementsOf(places.slice(0, DECK)))),
      h('div', { class: 'zone-tracker' }, tracker, h('p', { class: 'legend', 'aria-hidden': true }, legend)),
    ),
  );

  /**
   * @param {HTMLElement} label
   * @param {string} zone
   * @param {number} count
   */
  const counted = (label, zone, count) => fill(label, `${zone} `, h('b', {}, count));

  /** @param {Frame} frame */
  function render(frame) {
    const { view } = frame;
    const at = DECK - view.deck.length - 1;
    slotsOf(frame).forEach((slot, i) => {
      const zone = i >= DECK ? `${t('table.void')} ${i - DECK + 1}` : i > at ? `${t('table.deck')} ${i - at}` : t('table.discards');
      places[i].show(slot, zone, i > DECK ? (i - DECK) * 140 : 0, eyesOn(frame, slot, i));
      set(places[i].element, { 'data-role': i < at ? 'discard' : i === at ? 'base' : i === at + 1 && i < DECK && 'next', 'aria-hidden': i === at });
    });
    base.show(faceUp(view.base), t('table.base'));

    counted(voidLabel, t('table.void'), view.void.length);
    counted(discardsLabel, t('table.discards'), view.discards.length);
    counted(deckLabel, t('table.deck'), view.deck.length);
    const shifted = view.pivot !== view.base;
    fill(set(baseLabel, { 'data-shifted': shifted }), shifted ? t('table.countsAs', { value: view.pivot }) : t('table.base'));
    stake.render(frame);
    track(cells, view);
    fill(
      effects,
      view.effects.map(({ item, seat }) => {
        const whose = seat < 0 ? '' : seat === view.seat ? '▼' : '▲';
        const { name, kind } = catalog.items[item];
        const owner = seat >= 0 && h('span', { class: 'visually-hidden' }, frame.players[seat].name);
        return h('li', { class: 'badge', 'data-kind': kind }, itemIcon(catalog, item), name, h('span', { 'aria-hidden': true }, whose), owner);
      }),
    );
  }

  return { element, base: base.element, stake: stake.figure, places: elementsOf(places), render };
}

// The question on the table: its number, and who is to answer it.

import { t } from '../../i18n.js';
import { fill, h, set, svg } from '../../ui.js';
import { isOwn, sideOf } from '../table/seat.js';

/** @import { Frame, Race, View } from '../../game/types.js' */

/** @param {View} view of a Z match */
export const raceOf = (view) => /** @type {Race} */ (view.race);

/**
 * The open question's number, or else the last one's.
 * @param {View} view
 */
export function questionOf(view) {
  const { asked, first_refusal: holder } = raceOf(view);
  return holder < 0 ? Math.max(1, asked) : asked + 1;
}

/**
 * An arc for each of the deck's questions.
 * @param {View} view
 */
function arcsOf({ base, discards, deck }) {
  const count = discards.length + deck.length - (base ? 0 : 1);
  return Array.from({ length: count }, (_, i) => {
    const state = i < discards.length ? 'asked' : i === discards.length && base ? 'open' : 'ahead';
    return svg('circle', { class: state, r: 45, pathLength: count, 'stroke-dasharray': `0.84 ${count}`, 'stroke-dashoffset': -i - 0.08 });
  });
}

/**
 * @param {View} view
 * @returns {{role: 'pushedTo' | 'firstRefusal' | 'mustCall', seat: number}}
 */
function answererOf(view) {
  const { pushed, first_refusal: holder, players } = raceOf(view);
  if (holder < 0) return { role: 'firstRefusal', seat: -1 };
  const contested = players.every(({ status }) => status === 'playing');
  return { role: pushed ? 'pushedTo' : contested ? 'firstRefusal' : 'mustCall', seat: view.turn };
}

export function createQuestion() {
  const ring = svg('svg', { viewBox: '-50 -50 100 100', 'aria-hidden': true });
  const number = h('b');
  const figure = h('div', { class: 'dial' }, ring, number);
  const answerer = h('p', { class: 'answerer' });

  /** @param {Frame} frame */
  function render(frame) {
    const { view, players } = frame;
    const { role, seat } = answererOf(view);
    fill(ring, arcsOf(view));
    number.textContent = String(questionOf(view));
    const who = seat < 0 ? t('z.nobody') : [h('span', { 'aria-hidden': true }, seat === view.seat ? '▼' : '▲'), h('bdi', { class: 'name' }, isOwn(frame, seat) ? t('table.you') : players[seat].name)];
    set(answerer, { 'data-role': raceOf(view).first_refusal >= 0 && role });
    fill(answerer, h('span', { class: 'label' }, t(`z.role.${role}`)), h('span', { class: `badge ${seat < 0 ? '' : sideOf(frame, seat)}` }, who));
  }

  return { element: h('div', { class: 'zone' }, h('span', { class: 'label' }, t('z.question')), figure, answerer), figure, render };
}

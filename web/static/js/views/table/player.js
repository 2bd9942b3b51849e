import { itemFace } from '../../cards.js';
import { fill, h, set } from '../../ui.js';
import { clock, deadlineOf } from './clock.js';
import { t } from './strings.js';

/** @import { Catalog, Frame } from '../../game/types.js' */

const INVENTORY = 3;

/**
 * @param {Frame} frame
 * @param {number} seat
 */
export function setPips({ view, settings }, seat) {
  const [won, needed] = [view.sets[seat], settings.sets];
  const pips = Array.from({ length: needed }, (_, i) => h('i', { class: i < won && 'won' }));
  return h('span', { class: 'pips', role: 'img', 'aria-label': t('setsWon', { won, needed }) }, pips);
}

/**
 * One player's name, score and items.
 * @param {Catalog} catalog
 * @param {'me' | 'them'} side
 * @param {(item: string, button: HTMLElement) => void} onItem
 */
export function createPlayer(catalog, side, onItem) {
  const goal = catalog.points_per_set;
  const heading = h('div', { class: 'player-heading' });
  const segments = Array.from({ length: goal }, () => h('i'));
  const points = h('b');
  const score = h('div', { class: 'score', role: 'img' }, h('span', { class: 'segments' }, segments), points, h('small', {}, `/${goal}`));
  // The buttons outlive each frame, so that focus stays where the player put it.
  const slots = Array.from({ length: INVENTORY }, () => {
    const button = h('button', { type: 'button', class: 'item', click: () => onItem(String(button.dataset.item), button) });
    return button;
  });
  const inventory = h('div', { class: 'inventory', role: 'group' }, slots);
  const bubble = h('p', { class: 'bubble', hidden: true });
  const element = h('section', { class: `player ${side}` }, heading, score, inventory, bubble);

  /**
   * @param {Frame} frame
   * @param {number} seat
   */
  function render(frame, seat) {
    const { view } = frame;
    const { name, bot } = frame.players[seat];
    const moving = view.turn === seat;
    set(element, { 'aria-label': name, 'data-moving': moving });
    fill(
      heading,
      h('bdi', { class: 'name' }, name),
      bot && h('span', { class: 'badge' }, t('bot')),
      setPips(frame, seat),
      clock(deadlineOf(frame, seat)),
    );

    points.textContent = String(view.score[seat]);
    set(score, { 'aria-label': t('score', { score: view.score[seat], goal }) });
    const reach = view.score[seat] + (moving ? view.pot : 0);
    segments.forEach((segment, i) => set(segment, { class: i < view.score[seat] ? 'scored' : i < reach && 'at-stake' }));

    set(inventory, { 'aria-label': t('itemsOf', { name }) });
    slots.forEach((slot, i) => {
      const item = view.items[seat][i];
      const usable = side === 'me' && view.legal.some((action) => action.kind === 'use' && action.item === item);
      set(slot, { 'data-item': item, 'data-kind': item && catalog.items[item].kind, 'data-usable': usable, disabled: !item, 'aria-hidden': !item });
      fill(slot, item ? itemFace(catalog, item) : [], usable && h('kbd', { 'aria-hidden': true }, i + 1));
    });
  }

  let bubbleTimer = 0;

  /** @param {string} text */
  function speak(text) {
    fill(set(bubble, { hidden: false }), text);
    clearTimeout(bubbleTimer);
    bubbleTimer = setTimeout(() => set(bubble, { hidden: true }), 2500);
  }

  return { element, score, points, render, speak };
}

import { itemFace } from '../../cards.js';
import { t } from '../../i18n.js';
import { fill, h, set } from '../../ui.js';
import { nameTags } from '../rating.js';
import { clock, deadlineOf } from './clock.js';
import { redraw } from './redraw.js';

/** @import { Catalog, Frame } from '../../game/types.js' */
/** @import { Format } from '../formats.js' */

const INVENTORY = 3;

/**
 * One player's name, standing and items.
 * @param {Catalog} catalog
 * @param {Format} format
 * @param {'me' | 'them'} side
 * @param {(item: string, button: HTMLElement) => void} onItem
 */
export function createPlayer(catalog, format, side, onItem) {
  const heading = h('div', { class: 'player-heading' });
  const standing = format.createStanding(catalog);
  // The buttons outlive each frame, so that focus stays where the player put it.
  const slots = Array.from({ length: INVENTORY }, () => {
    const button = h('button', { type: 'button', class: 'item', click: () => onItem(String(button.dataset.item), button) });
    return button;
  });
  const inventory = h('div', { class: 'inventory', role: 'group' }, slots);
  const bubble = h('p', { class: 'bubble', hidden: true });
  const element = h('section', { class: `player ${side}` }, heading, standing.element, inventory, bubble);

  /**
   * @param {Frame} frame
   * @param {number} seat
   */
  function render(frame, seat) {
    const { view } = frame;
    const { name } = frame.players[seat];
    set(element, { 'aria-label': name, 'data-moving': view.turn === seat });
    fill(
      heading,
      h('bdi', { class: 'name' }, name),
      nameTags(frame.players[seat]),
      format.playerMark(frame, seat),
      clock(deadlineOf(frame, seat)),
    );
    standing.render(frame, seat);

    set(inventory, { 'aria-label': t('table.itemsOf', { name }) });
    slots.forEach((slot, i) => {
      const item = view.items[seat][i];
      const usable = side === 'me' && view.legal.some((action) => action.kind === 'use' && action.item === item);
      set(slot, { 'data-item': item, 'data-kind': item && catalog.items[item].kind, 'data-usable': usable, disabled: !item, 'aria-hidden': !item });
      redraw(slot, `${item} ${usable}`, () => [item ? itemFace(catalog, item) : [], usable && h('kbd', { 'aria-hidden': true }, i + 1)]);
    });
  }

  let bubbleTimer = 0;

  /** @param {string} text */
  function speak(text) {
    fill(set(bubble, { hidden: false }), text);
    clearTimeout(bubbleTimer);
    bubbleTimer = setTimeout(() => set(bubble, { hidden: true }), 2500);
  }

  return { element, standing, render, speak };
}

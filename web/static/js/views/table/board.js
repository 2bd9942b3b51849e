import { h } from '../../ui.js';
import { createFelt } from './felt.js';
import { openItem } from './item-dialog.js';
import { createPlayer } from './player.js';

/** @import { Catalog, Frame } from '../../game/types.js' */
/** @import { Format } from '../formats.js' */

/**
 * Both players and the cards between them, from the side of the frame's seat.
 * It fills the height that its parent gives it.
 * @param {Catalog} catalog
 * @param {Format} format
 * @param {(item: string, button: HTMLElement) => void} [onOwnItem] by default its text is shown
 */
export function createBoard(catalog, format, onOwnItem) {
  const describe = (/** @type {string} */ item) => void openItem(catalog, item);
  const me = createPlayer(catalog, format, 'me', onOwnItem ?? describe);
  const them = createPlayer(catalog, format, 'them', describe);
  const felt = createFelt(catalog, format);
  const element = h('div', { class: 'board' }, them.element, felt.element, me.element);
  let seat = 0;

  return {
    element,
    felt,
    /** @param {number} of a seat */
    player: (of) => (of === seat ? me : them),
    /** @param {Frame} frame */
    render(frame) {
      seat = frame.view.seat;
      them.render(frame, 1 - seat);
      felt.render(frame);
      me.render(frame, seat);
    },
  };
}

/** @typedef {ReturnType<typeof createBoard>} Board */

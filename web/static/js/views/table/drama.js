// What each event looks and sounds like.

import { itemFace } from '../../cards.js';
import { say, t } from '../../i18n.js';
import { playSound } from '../../sound.js';
import { h, icon } from '../../ui.js';
import { animate, flip, pop, shake, tempo } from './motion.js';
import { isOwn, sideOf } from './seat.js';

/** @import { Catalog, Frame, GameEvent } from '../../game/types.js' */
/** @import { Format } from '../formats.js' */
/** @import { Board } from './board.js' */

/** @typedef {Record<string, (event: GameEvent, frame: Frame) => number>} Scenes by the event's kind */

/**
 * @typedef {object} Stagecraft What a format stages its own events with.
 * @property {Catalog} catalog
 * @property {Board} board
 * @property {(element: HTMLElement, duration: number) => number} flash
 * @property {() => void} wipe takes away what was flashed
 * @property {(text: string, tone: string) => HTMLElement} stamp
 * @property {(tone: string) => void} glow
 * @property {(event: GameEvent, frame: Frame) => string} lineOf what the log says of it
 */

/**
 * The end of a deck is watched before any panel covers it.
 * @param {GameEvent} event
 */
export const closesDeck = ({ kind }) => ['audited', 'set_won', 'ranked'].includes(kind);

/**
 * @param {Catalog} catalog
 * @param {Format} format
 * @param {Board} board
 * @returns {(event: GameEvent, frame: Frame) => number} stages one event on the
 *   rendered board, and returns how many milliseconds it wants before the next
 */
export function createDrama(catalog, format, board) {
  const { felt } = board;
  /** @type {HTMLElement | undefined} */
  let showing;
  const wipe = () => showing?.remove();

  /**
   * Lays something over the table for a while, in place of what was there.
   * @param {HTMLElement} element
   * @param {number} duration
   */
  function flash(element, duration) {
    wipe();
    if (tempo() > 0) {
      showing = felt.element.appendChild(element);
      element.setAttribute('aria-hidden', 'true'); // the log says it
      setTimeout(() => element.remove(), duration * tempo());
    }
    return duration;
  }

  /**
   * @param {string} text
   * @param {string} tone
   */
  const stamp = (text, tone) => h('div', { class: `stamp ${tone}` }, text);

  /** @param {string} tone */
  const glow = (tone) => animate(felt.element, { boxShadow: [`inset 0 0 6rem 0.5rem var(--${tone})`, 'inset 0 0 0 0 transparent'] }, 700);

  /** @type {Stagecraft['lineOf']} */
  const lineOf = (event, { view, log }) => say(log[view.events.indexOf(event)]);

  /** @type {Scenes} */
  const scenes = {
    deck_began() {
      wipe();
      felt.places.forEach((place, i) => flip(place, i * 30));
      return 450;
    },
    turned() {
      playSound('card');
      return 450;
    },
    acted({ seat, action }, frame) {
      if (!action || action.kind === 'rank') return 0;
      const mine = isOwn(frame, seat);
      if (action.item) {
        playSound('item');
        const aimed = action.target && h('span', { class: 'item-text' }, `→ ${say(catalog.targets[action.target])}`);
        const face = h('div', { class: 'item large', 'data-kind': catalog.items[action.item].kind }, itemFace(catalog, action.item), aimed);
        return mine ? 0 : flash(h('div', { class: `banner bare ${sideOf(frame, seat)}` }, h('bdi', { class: 'label' }, frame.players[seat].name), face), 1700);
      }
      if (action.kind === 'fold' || mine) return 0;
      return flash(stamp(action.kind.toUpperCase(), `call ${sideOf(frame, seat)}`), 550);
    },
    looked({ slots = [] }) {
      for (const slot of slots) pop(felt.places[slot]);
      return 500;
    },
    exposed: () => 600,
    swapped: () => 600,
    scrambled({ slots = [] }) {
      for (const slot of slots) shake(felt.places[slot], 10);
      return 600;
    },
    audited({ cards }, { view, path }) {
      if (!cards) return 0;
      playSound('card');
      const verdict = path === 'local' ? t('table.voidShown') : [icon('shield'), t('table.auditPassed')];
      return flash(h('div', { class: 'banner' }, h('h2', {}, t('table.deckOver', { deck: view.deck_number })), h('p', { class: 'passed' }, verdict)), 2400);
    },
    match_won({ seat }, { view, watching }) {
      wipe();
      playSound(watching || seat === view.seat ? 'win' : 'lose');
      return 0;
    },
  };

  const own = format.scenes({ catalog, board, flash, wipe, stamp, glow, lineOf });

  return (event, frame) => (scenes[event.kind]?.(event, frame) ?? 0) + (own[event.kind]?.(event, frame) ?? 0);
}

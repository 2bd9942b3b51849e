// What each event looks and sounds like.

import { itemFace } from '../../cards.js';
import { say } from '../../i18n.js';
import { playSound } from '../../sound.js';
import { h, icon } from '../../ui.js';
import { animate, flip, pop, sendSparks, shake, tempo } from './motion.js';
import { t } from './strings.js';

/** @import { Catalog, Frame, GameEvent } from '../../game/types.js' */
/** @import { Board } from './board.js' */

/**
 * @param {Catalog} catalog
 * @param {Board} board
 * @returns {(event: GameEvent, frame: Frame) => number} stages one event on the
 *   rendered board, and returns how many milliseconds it wants before the next
 */
export function createDrama(catalog, board) {
  const { felt } = board;
  /** @type {HTMLElement | undefined} */
  let showing;

  /**
   * Lays something over the table for a while, in place of what was there.
   * @param {HTMLElement} element
   * @param {number} duration
   */
  function flash(element, duration) {
    showing?.remove();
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

  /** @type {Record<string, (event: GameEvent, frame: Frame) => number>} */
  const scenes = {
    deck_began() {
      showing?.remove();
      felt.places.forEach((place, i) => flip(place, i * 30));
      return 450;
    },
    turned() {
      playSound('card');
      return 450;
    },
    acted({ seat, action }, { view, players }) {
      if (!action || action.kind === 'rank') return 0;
      const mine = seat === view.seat;
      if (action.item) {
        playSound('item');
        const aimed = action.target && h('span', { class: 'item-text' }, `→ ${say(catalog.targets[action.target])}`);
        const face = h('div', { class: 'item large', 'data-kind': catalog.items[action.item].kind }, itemFace(catalog, action.item), aimed);
        return mine ? 0 : flash(h('div', { class: 'banner bare' }, h('bdi', { class: 'label' }, players[seat].name), face), 1700);
      }
      if (action.kind === 'fold' || mine) return 0;
      return flash(stamp(action.kind.toUpperCase(), 'call'), 550);
    },
    hit({ number = 1, seat }, { view }) {
      showing?.remove();
      playSound('hit', 2 * (number - 1));
      pop(felt.pot);
      animate(felt.base, { filter: ['drop-shadow(0 0 2.5rem var(--good)) brightness(1.5)', 'none'] }, 600);
      return seat === view.seat ? 450 : 700;
    },
    bust({ seat, item, points = 0 }, { view }) {
      playSound('bust', seat === view.seat ? 0 : 7);
      glow(item ? 'good' : 'bad');
      shake(board.element, seat === view.seat && !item ? 8 + 2 * points : 3);
      sendSparks(felt.pot, board.player(1 - seat).score, points);
      if (points) pop(board.player(1 - seat).points);
      return flash(item ? stamp(t('shielded'), 'safe') : stamp(t('bust'), 'bust'), 1100);
    },
    banked({ seat, points = 0 }, { view }) {
      playSound('bank', seat === view.seat ? 0 : -5);
      if (seat === view.seat) glow('good');
      sendSparks(felt.pot, board.player(seat).score, points);
      pop(board.player(seat).points);
      return flash(stamp(t('banked', { points }), 'safe'), 900);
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
      const verdict = path === 'local' ? t('voidShown') : [icon('shield'), t('auditPassed')];
      return flash(h('div', { class: 'banner' }, h('h2', {}, t('deckOver', { deck: view.deck_number })), h('p', { class: 'passed' }, verdict)), 2400);
    },
    set_won({ seat, number = 1, score = [0, 0] }, { view, players }) {
      if (view.phase === 'over') return 0;
      const mine = seat === view.seat;
      playSound(mine ? 'win' : 'lose');
      const banner = h(
        'div',
        { class: `banner set-end ${mine ? 'me' : 'them'}` },
        h('h2', {}, t(mine ? 'youWinSet' : 'theyWinSet', { set: number, name: players[seat].name })),
        h('p', { class: 'set-score' }, `${score[view.seat]} – ${score[1 - view.seat]}`),
        score[0] === score[1] && h('p', { class: 'dim' }, t('level')),
      );
      return flash(banner, 2200);
    },
    match_won({ seat }, { view }) {
      showing?.remove();
      playSound(seat === view.seat ? 'win' : 'lose');
      return 0;
    },
  };

  return (event, frame) => scenes[event.kind]?.(event, frame) ?? 0;
}

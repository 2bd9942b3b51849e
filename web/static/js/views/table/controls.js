// The line that says whose turn it is, and the buttons for HIGH, LOW and FOLD.

import { say } from '../../i18n.js';
import { fill, h, icon, set } from '../../ui.js';
import { t } from './strings.js';

/** @import { Action, Frame } from '../../game/types.js' */

/** @typedef {'low' | 'fold' | 'high'} Move */

/** The keys of the moves, in the order of their buttons. */
export const MOVE_KEYS = /** @type {const} */ ({ l: 'low', f: 'fold', h: 'high' });

/**
 * @param {Frame} frame
 * @param {Move} move
 */
function captionOf({ view, settings }, move) {
  if (!view.base || view.turn !== view.seat) return '';
  if (move === 'fold') {
    const barred = view.legal.length > 1 && !view.legal.some((action) => action.kind === move);
    return !view.pot ? t('noPot') : barred ? t('cannotFold') : t('bank', { pot: view.pot });
  }
  const high = Math.round(view.odds.high * 100); // rounded once, so that the two make 100
  if (settings.odds) return `${move === 'high' ? high : 100 - high}%`;
  return t(move === 'high' ? 'above' : 'below', { base: view.pivot });
}

/** @param {Frame} frame */
function statusOf({ view, players, tip }) {
  if (tip) return say(tip);
  if (view.phase === 'deal' || view.phase === 'base') return view.events.some((e) => e.kind === 'audited') ? '' : t('shuffling');
  if (view.phase === 'audit') return t('auditing');
  if (view.turn < 0) return '';
  return view.turn === view.seat ? t('yourTurn') : t('theirTurn', { name: players[view.turn].name });
}

/** @param {(move: Move) => void} onMove */
export function createControls(onMove) {
  const status = h('p', { class: 'status' });
  const buttons = Object.entries(MOVE_KEYS).map(([key, move]) => {
    const caption = h('small');
    const element = h(
      'button',
      { type: 'button', class: 'move', 'data-move': move, 'aria-keyshortcuts': key.toUpperCase(), click: () => onMove(move) },
      h('b', {}, icon(move === 'fold' ? 'shield' : move), t(move)),
      caption,
      h('kbd', { 'aria-hidden': true }, key.toUpperCase()),
    );
    return { move, element, caption };
  });
  const element = h('div', { class: 'controls' }, status, buttons.map((button) => button.element));

  /**
   * @param {Frame} frame
   * @param {Action[]} legal
   */
  function render(frame, legal) {
    fill(set(status, { 'data-tip': !!frame.tip, 'data-mine': frame.view.turn === frame.view.seat }), statusOf(frame));
    for (const { move, element, caption } of buttons) {
      // Not `disabled`, which would drop the keyboard's focus on every call.
      set(element, { 'aria-disabled': !legal.some((action) => action.kind === move) });
      caption.textContent = captionOf(frame, move);
    }
  }

  return { element, render };
}

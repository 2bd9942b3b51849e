// The line that says whose turn it is, and the buttons for HIGH, LOW and the format's third move.

import { say, t } from '../../i18n.js';
import { fill, h, icon, set } from '../../ui.js';

/** @import { Action, Frame } from '../../game/types.js' */
/** @import { Format } from '../formats.js' */

/** @typedef {Omit<Format['decline'], 'caption'>} Move */

/**
 * @param {Frame} frame
 * @param {Format} format
 * @param {string} move
 */
function captionOf({ view, settings }, { decline }, move) {
  if (!view.base || view.turn !== view.seat) return '';
  if (move === decline.kind) return decline.caption(view);
  const high = Math.round(view.odds.high * 100); // rounded once, so that the two make 100
  if (settings.odds) return `${move === 'high' ? high : 100 - high}%`;
  return t(move === 'high' ? 'table.above' : 'table.below', { base: view.pivot });
}

/**
 * @param {Frame} frame
 * @param {Format} format
 */
function statusOf({ view, players, tip }, format) {
  if (tip) return say(tip);
  if (view.phase === 'deal' || view.phase === 'base') return view.events.some((e) => e.kind === 'audited') ? '' : t('table.shuffling');
  if (view.phase === 'audit') return t('table.auditing');
  const special = format.status(view);
  if (special || view.turn < 0) return special;
  return view.turn === view.seat ? t('table.yourTurn') : t('table.theirTurn', { name: players[view.turn].name });
}

/**
 * @param {Format} format
 * @param {(move: string) => void} onMove
 */
export function createControls(format, onMove) {
  /** @type {Move[]} in the order of their buttons */
  const moves = [{ kind: 'low', key: 'l', icon: 'low' }, format.decline, { kind: 'high', key: 'h', icon: 'high' }];
  const status = h('p', { class: 'status' });
  const buttons = moves.map(({ kind: move, key, icon: iconName }) => {
    const caption = h('small');
    const element = h(
      'button',
      { type: 'button', class: 'move', 'data-move': move, 'aria-keyshortcuts': key.toUpperCase(), click: () => onMove(move) },
      h('b', {}, icon(iconName), move.toUpperCase()),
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
    fill(set(status, { 'data-tip': !!frame.tip, 'data-mine': frame.view.turn === frame.view.seat }), statusOf(frame, format));
    for (const { move, element, caption } of buttons) {
      // Not `disabled`, which would drop the keyboard's focus on every call.
      set(element, { 'aria-disabled': !legal.some((action) => action.kind === move) });
      caption.textContent = captionOf(frame, format, move);
    }
  }

  return { element, render, moveOf: (/** @type {string} */ key) => moves.find((move) => move.key === key)?.kind };
}

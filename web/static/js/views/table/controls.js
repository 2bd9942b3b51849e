// The line that says whose turn it is, and the buttons for HIGH, LOW and the format's third move.

import { say, t } from '../../i18n.js';
import { fill, h, icon, set } from '../../ui.js';
import { tempo } from './motion.js';

/** @import { Action, Frame } from '../../game/types.js' */
/** @import { Format } from '../formats.js' */

/** @typedef {Omit<Format['decline'], 'caption'>} Move */

// How long a card takes to turn over and be read, at the normal pace.
const READING_TIME = 550;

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
 * @param {(action: Action) => void} act
 */
export function createControls(format, act) {
  /** @type {Move[]} in the order of their buttons */
  const moves = [{ kind: 'low', key: 'l', icon: 'low' }, format.decline, { kind: 'high', key: 'h', icon: 'high' }];
  const status = h('p', { class: 'status' });
  const buttons = moves.map(({ kind: move, key, icon: iconName }) => {
    const caption = h('small');
    const element = h(
      'button',
      { type: 'button', class: 'move', 'data-move': move, 'aria-keyshortcuts': key.toUpperCase(), click: () => make(move) },
      h('b', {}, icon(iconName), move.toUpperCase()),
      caption,
      h('kbd', { 'aria-hidden': true }, key.toUpperCase()),
    );
    return { move, element, caption };
  });
  const element = h('div', { class: 'controls' }, status, buttons.map((button) => button.element));
  /** @type {Action[]} */
  let offered = [];
  let holding = 0;

  const actionOf = (/** @type {string | undefined} */ move) => (holding ? undefined : offered.find((action) => action.kind === move));

  /** @param {string | undefined} move */
  function make(move) {
    const action = actionOf(move);
    if (action) act(action);
  }

  function enable() {
    set(element, { 'aria-busy': holding > 0 });
    // Not `disabled`, which would drop the keyboard's focus on every call.
    for (const { move, element } of buttons) set(element, { 'aria-disabled': !actionOf(move) });
  }

  /** Takes no move until what has just changed could be read. */
  function hold() {
    const release = () => {
      holding = 0;
      enable();
    };
    clearTimeout(holding);
    holding = tempo() && setTimeout(release, READING_TIME * tempo());
  }

  /**
   * @param {Frame} frame
   * @param {Action[]} legal
   */
  function render(frame, legal) {
    fill(set(status, { 'data-tip': !!frame.tip, 'data-mine': frame.view.turn === frame.view.seat }), statusOf(frame, format));
    for (const { move, caption } of buttons) caption.textContent = captionOf(frame, format, move);
    offered = legal;
    enable();
  }

  return { element, render, hold, press: (/** @type {string} */ key) => make(moves.find((move) => move.key === key)?.kind) };
}

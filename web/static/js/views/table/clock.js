// Clocks are elements with a data-until, which one timer keeps current.

import { t } from '../../i18n.js';
import { playSound } from '../../sound.js';
import { announce, clockText, h, set } from '../../ui.js';

/** @import { Frame, Match } from '../../game/types.js' */

const URGENT = 10;

/**
 * Returns when the seat's time is up, or 0 if it is not choosing against a clock.
 * @param {Frame} frame
 * @param {number} seat
 */
export function deadlineOf({ view, deadline, show_by: waitsUntil }, seat) {
  if (waitsUntil) return 0;
  const both = view.phase === 'ready' || view.phase === 'rank';
  return (both ? !view.sealed[seat] : view.turn === seat) ? deadline : 0;
}

/**
 * Starts a clock that has been waiting for its choice to be shown, as peer.Update.Shown does.
 * @param {Frame} frame
 * @param {Match} match
 */
export function startClock(frame, match) {
  if (!frame.show_by) return;
  match.shown(frame.choice ?? 0);
  frame.deadline -= Math.max(frame.show_by - Date.now(), 0);
  frame.show_by = 0;
}

/** @param {number} until */
const secondsTo = (until) => Math.max(0, Math.ceil((until - Date.now()) / 1000));

/** @param {HTMLElement} element */
function draw(element) {
  const seconds = secondsTo(Number(element.dataset.until));
  const text = clockText(seconds);
  if (element.textContent !== text) element.textContent = text;
  element.classList.toggle('urgent', seconds <= URGENT);
}

/**
 * @param {number} until 0 for no clock
 */
export function clock(until) {
  const element = h('span', { class: 'clock', role: 'timer' });
  if (until) draw(set(element, { 'data-until': until }));
  return element;
}

/**
 * @param {HTMLElement} root
 * @param {() => number} ownDeadline
 * @returns {() => void} stops the clocks
 */
export function runClocks(root, ownDeadline) {
  let warned = 0;
  const timer = setInterval(() => {
    for (const element of root.querySelectorAll('[data-until]')) draw(/** @type {HTMLElement} */ (element));
    const left = secondsTo(ownDeadline());
    if (left === warned) return;
    warned = left;
    if (left === URGENT) announce(t('table.tenSeconds'));
    if (left > 0 && left <= URGENT / 2) playSound('tick');
  }, 200);
  return () => clearInterval(timer);
}

// A part of a screen that news can redraw at any moment, without the reader losing their place.

import { fill, h } from '../../ui.js';
import { followPress } from '../press.js';

/** @import { Attributes, Child } from '../../ui.js' */

/**
 * Names a control by its own id, and the key of whatever it is in.
 * @param {Element} control
 */
const placeOf = (control) => `${control.closest('[data-key]')?.getAttribute('data-key')} ${control.getAttribute('data-id')}`;

/** @param {Attributes} [attributes] */
export function region(attributes) {
  const element = h('div', { class: 'region', tabindex: -1, ...attributes });
  /** @type {Node | string} what is on show, or the facts behind it */
  let shown = '';
  /** @type {(() => void) | undefined} waits for a press to end */
  let heldBack;
  const isPressed = followPress(element, () => heldBack?.());

  /**
   * @param {() => Child | Child[]} build
   * @param {unknown} [facts] all that it is built from; without them, it is replaced if it looks different
   */
  function show(build, facts) {
    heldBack = isPressed() ? () => show(build, facts) : undefined;
    if (heldBack) return;
    const fresh = facts === undefined && h('div', {}, build());
    if (fresh ? shown instanceof Node && shown.isEqualNode(fresh) : shown === JSON.stringify(facts)) return;
    shown = fresh ? fresh.cloneNode(true) : JSON.stringify(facts);
    const focused = element.querySelector(':focus');
    const place = focused && placeOf(focused);
    const scrolled = element.querySelector('.scroller')?.scrollLeft;
    fill(element, fresh ? [...fresh.childNodes] : build());
    if (scrolled) element.querySelector('.scroller')?.scrollTo(scrolled, 0);
    if (!focused) return;
    const same = [...element.querySelectorAll('[data-id]')].find((control) => placeOf(control) === place);
    /** @type {HTMLElement} */ (same ?? element).focus({ preventScroll: true });
  }

  return { element, show };
}

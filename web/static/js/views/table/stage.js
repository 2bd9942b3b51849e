// The panel over the table, whenever no deck is being played.

import { say } from '../../i18n.js';
import { announce, fill, h, set } from '../../ui.js';
import { createDraft } from '../draft.js';
import { followPress } from '../press.js';
import { readyPanel } from '../ready.js';

/** @import { Action, Catalog, Frame } from '../../game/types.js' */

/** @param {Frame} frame */
function sceneOf({ view, ending }) {
  if (ending) return 'ending';
  if (view.phase === 'ready' || view.phase === 'offer') return 'ready';
  return view.offer.length ? 'draft' : '';
}

/**
 * @param {Catalog} catalog
 * @param {(action: Action) => void} act
 * @param {(frame: Frame) => HTMLElement} endingPanel
 */
export function createStage(catalog, act, endingPanel) {
  const element = h('div', { class: 'stage', hidden: true });
  let scene = '';
  /** @type {ReturnType<typeof createDraft> | undefined} */
  let draft;
  let watching = false;
  /** @type {HTMLElement | undefined} waits for a press to end */
  let heldBack;
  const isPressed = followPress(element, () => heldBack && show(heldBack, false));

  /**
   * Shows a panel, and moves the focus to where it was in the one before.
   * @param {HTMLElement} panel
   * @param {boolean} fresh
   */
  function show(panel, fresh) {
    heldBack = isPressed() && !fresh ? panel : undefined;
    if (heldBack) return;
    const focused = element.querySelector(':focus');
    fill(set(element, { 'data-fresh': fresh }), panel);
    if (!focused && (!fresh || watching)) return; // a spectator has nothing to choose
    const same = !fresh && panel.querySelector(`[data-id="${focused?.getAttribute('data-id')}"]`);
    /** @type {HTMLElement | null} */ (same || panel.querySelector('button:not(.spectators)'))?.focus({ preventScroll: true });
  }

  /** @param {Frame} frame */
  function render(frame) {
    const next = sceneOf(frame);
    const fresh = next !== scene || !!frame.reset || !(frame.watching || element.querySelector('button'));
    [scene, watching] = [next, !!frame.watching];
    if (fresh) heldBack = undefined;
    set(element, { hidden: !scene });
    if (scene !== 'draft' || fresh) draft = undefined;
    if (scene === 'draft') {
      draft ??= createDraft(catalog, frame, act);
      draft.render(frame);
      if (fresh) show(draft.element, fresh);
    } else if (scene === 'ready') {
      if (frame.view.phase === 'ready') show(readyPanel(frame, act), fresh);
    } else if (scene === 'ending') show(endingPanel(frame), fresh);
    else fill(element);

    const heading = fresh && element.querySelector('h2')?.textContent;
    if (heading) announce(frame.ending ? `${heading}. ${say(frame.ending.reason)}` : heading);
  }

  return { element, render, draft: () => draft };
}

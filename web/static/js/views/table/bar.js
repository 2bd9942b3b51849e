// The strip above the table.

import { say, t } from '../../i18n.js';
import { soundSwitch } from '../../switches.js';
import { h, icon, iconButton, set } from '../../ui.js';
import { formatOf } from '../formats.js';
import { redraw } from './redraw.js';

/** @import { Catalog, Frame } from '../../game/types.js' */

/**
 * @param {Catalog} catalog
 * @param {{leave: () => void, undo: () => void, hint: () => void}} actions
 * @param {HTMLElement} menuButton
 */
export function createBar(catalog, actions, menuButton) {
  const heading = h('h1', { class: 'visually-hidden' });
  const progress = h('p', { class: 'progress' });
  const route = h('span', { class: 'badge route' });
  const undo = iconButton('undo', t('table.undo'), { 'data-id': 'undo', 'aria-keyshortcuts': 'U', click: actions.undo });
  const hint = iconButton('bulb', t('drill.hint'), { 'data-id': 'hint', 'aria-keyshortcuts': 'A', click: actions.hint });
  const element = h(
    'header',
    { class: 'table-bar' },
    heading,
    iconButton('back', t('leave.leave'), { 'data-id': 'back', click: actions.leave }),
    progress,
    route,
    hint,
    undo,
    soundSwitch(),
    menuButton,
  );

  /** @param {Frame} frame */
  function render(frame) {
    const { view, path } = frame;
    const title = frame.aside?.title;
    heading.textContent = title ? say(title) : t('table.versus', { name: frame.players[1 - view.seat].name });
    progress.textContent = formatOf(frame.settings).progress(view, catalog);
    set(route, { 'data-path': path, hidden: path === 'local' || (!path && !!frame.result) });
    redraw(route, path, () => [icon(path ? 'link' : 'warning'), path !== 'local' && h('span', {}, t(`table.path.${path || 'offline'}`))]);
    set(hint, { hidden: !frame.seed, 'aria-disabled': !frame.can_hint });
    set(undo, { hidden: !frame.seed, 'aria-disabled': !frame.can_undo });
  }

  return { element, render };
}

import { card, itemFace, itemIcon } from '../../cards.js';
import { say, t } from '../../i18n.js';
import { h, openDialog, shortcutOf } from '../../ui.js';

/** @import { Action, Catalog, View } from '../../game/types.js' */

/**
 * Returns a picture of a target, if it is an item or a Void position.
 * @param {Catalog} catalog
 * @param {View} view
 * @param {string} target
 */
function pictureOf(catalog, view, target) {
  if (target in catalog.items) return itemIcon(catalog, target);
  const slot = view.void[Number(/^void(\d)$/.exec(target)?.[1]) - 1];
  return slot && card(slot.card, slot.face_up ? 'up' : 'private');
}

/**
 * Shows what an item does and, to its holder, each way to use it now. Closing
 * the dialog changes nothing.
 * @param {Catalog} catalog
 * @param {string} item
 * @param {{view: View, uses: Action[], limit: string, act: (action: Action) => void}} [holder] the limit says why a second item is refused
 */
export function openItem(catalog, item, holder) {
  const { name, kind } = catalog.items[item];
  const choices = (holder?.uses ?? []).map((action, i) => {
    const { target } = action;
    const choose = () => {
      dialog.close();
      holder?.act(action);
    };
    return h(
      'button',
      { type: 'button', class: target ? 'button target' : 'button primary', 'data-target': target ?? '', click: choose },
      target && holder && pictureOf(catalog, holder.view, target),
      target ? say(catalog.targets[target]) : t('table.use'),
      target && h('kbd', { 'aria-hidden': true }, i + 1),
    );
  });
  const dialog = openDialog(name, (close) => [
    h('div', { class: 'item large', 'data-kind': kind }, itemFace(catalog, item)),
    holder && !choices.length && h('p', { class: 'dim' }, holder.view.item_used && holder.view.legal.length ? holder.limit : t('table.notNow')),
    choices.length > 0 && h('div', { class: 'targets' }, choices),
    h('button', { type: 'button', class: 'button quiet', 'data-id': 'cancel', click: close }, t(choices.length ? 'common.cancel' : 'common.close')),
  ]);
  dialog.addEventListener('keydown', (event) => {
    event.stopPropagation(); // or the table would take the same key once the dialog has closed
    if (!event.repeat) choices[Number(shortcutOf(event)) - 1]?.click();
  });
  return dialog;
}

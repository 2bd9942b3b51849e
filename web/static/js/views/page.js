// The frame that the menu screens share.

import { t } from '../i18n.js';
import { goUp } from '../router.js';
import { languageSwitch, soundSwitch } from '../switches.js';
import { h, icon, iconButton, openDialog } from '../ui.js';

/** @import { Attributes, Child } from '../ui.js' */

/**
 * @param {() => void} back
 * @param {...Child} middle
 */
export function pageBar(back, ...middle) {
  return h('header', { class: 'page-bar' }, iconButton('back', t('common.back'), { 'data-id': 'back', click: back }), h('div', { class: 'row' }, middle), languageSwitch(), soundSwitch());
}

/**
 * @param {string} id
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function page(id, title, ...content) {
  return h('div', { class: 'page', 'data-screen': id }, pageBar(goUp), h('div', { class: 'page-body' }, h('h1', {}, title), ...content));
}

/**
 * A screen with one thing to say, in its middle.
 * @param {string} id
 * @param {() => void} back
 * @param {...(Child | Child[])} content
 */
export function interlude(id, back, ...content) {
  return h('div', { class: 'page', 'data-screen': id }, pageBar(back), h('div', { class: 'interlude' }, ...content));
}

/**
 * @param {string} id
 * @param {string} iconName
 * @param {string} label
 * @param {Attributes} [attributes]
 */
export function button(id, iconName, label, attributes) {
  return h('button', { type: 'button', class: 'button', 'data-id': id, ...attributes }, icon(iconName), label);
}

/** @param {() => void} cancel */
export function cancelButton(cancel) {
  return button('cancel', 'close', t('common.cancel'), { click: cancel });
}

/**
 * Asks before something that is hard to undo.
 * @param {string} question
 * @param {(string | false)[]} help its paragraphs
 * @param {[iconName: string, label: string]} yes
 * @param {() => void} confirmed
 */
export function confirmDialog(question, help, yes, confirmed) {
  openDialog(question, (close) => {
    const click = () => {
      close();
      confirmed();
    };
    return [
      h('h2', {}, question),
      ...help.map((text) => text && h('p', { class: 'dim' }, text)),
      h('div', { class: 'row' }, cancelButton(close), button('confirm', ...yes, { class: 'button primary danger', click })),
    ];
  });
}

/**
 * Folds away what is said only in English, for those who want it.
 * @param {string} text
 */
export function details(text) {
  return h('details', { class: 'details' }, h('summary', {}, t('failure.details')), h('p', { lang: 'en' }, text));
}

// The preferences that every screen offers.

import { language, t } from './i18n.js';
import { prefs, setPrefs } from './prefs.js';
import { fill, h, icon, iconButton, set } from './ui.js';

export function soundSwitch() {
  const button = iconButton('sound', t('prefs.sound'), { 'data-id': 'sound' });
  const show = () => fill(set(button, { 'aria-pressed': prefs.sound }), icon(prefs.sound ? 'sound' : 'mute'));
  button.addEventListener('click', () => {
    setPrefs({ sound: !prefs.sound });
    show();
  });
  return show();
}

/** It names the other language, in that language. */
export function languageSwitch() {
  const other = language() === 'ja' ? 'en' : 'ja';
  return h(
    'button',
    { type: 'button', class: 'button quiet small', lang: other, 'data-id': 'language', click: () => setPrefs({ language: other }) },
    icon('globe'),
    t('prefs.otherLanguage'),
  );
}

export function relaySwitch() {
  const box = h('input', { type: 'checkbox', 'data-id': 'relay-only', checked: prefs.relayOnly, change: () => setPrefs({ relayOnly: box.checked }) });
  return h('label', { class: 'check', title: t('prefs.relayOnlyHint') }, box, t('prefs.relayOnly'));
}

export function paceSwitch() {
  const paces = /** @type {const} */ (['normal', 'fast', 'instant']);
  const select = h(
    'select',
    { 'data-id': 'pace', change: () => setPrefs({ pace: select.value }) },
    paces.map((pace) => h('option', { value: pace, selected: pace === prefs.pace }, t(`prefs.pace.${pace}`))),
  );
  return h('label', { class: 'field inline' }, t('prefs.pace'), select);
}

// The preferences that every screen offers.

import { club, setClub } from './club/state.js';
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

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function checkbox(id, label, checked, change) {
  const box = h('input', { type: 'checkbox', 'data-id': id, checked, change: () => change(box.checked) });
  return h('label', { class: 'check' }, box, label);
}

export function relaySwitch() {
  return set(checkbox('relay-only', t('prefs.relayOnly'), prefs.relayOnly, (relayOnly) => setPrefs({ relayOnly })), { title: t('prefs.relayOnlyHint') });
}

/** @param {() => void} [changed] */
export function ratedSwitch(changed) {
  const change = (/** @type {boolean} */ rated) => {
    setClub({ rated });
    changed?.();
  };
  return club.exists && checkbox('rated', t('prefs.rated'), club.rated, change);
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

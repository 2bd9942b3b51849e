// Parts of the forms that set up a match.

import { t } from '../i18n.js';
import { defaultName } from '../name.js';
import { prefs, setPrefs } from '../prefs.js';
import { h } from '../ui.js';

/**
 * Radio buttons in one strip.
 * @template {string | number} Value
 * @param {string} id
 * @param {string} legend
 * @param {{value: Value, label: string, hint?: string}[]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function choice(id, legend, options, chosen, choose) {
  const radios = options.map(({ value, label, hint }) =>
    h(
      'label',
      {},
      h('input', { type: 'radio', name: id, value, checked: value === chosen, 'data-id': `${id}-${value}`, change: () => choose(value) }),
      h('b', {}, label),
      hint && h('small', {}, hint),
    ),
  );
  return h('fieldset', { class: 'choice', 'data-id': id }, h('legend', {}, legend), h('div', {}, radios));
}

export const MAX_NAME_LENGTH = 24;

export function nameField() {
  const name = h('input', { ...VERBATIM, 'data-id': 'name', maxlength: MAX_NAME_LENGTH, placeholder: defaultName(), value: prefs.name, input: () => setPrefs({ name: name.value }) });
  return h('label', { class: 'field name-field' }, t('home.name'), name);
}

export const FORMATS = /** @type {const} */ (['sets', 'z']);

/** The format chosen last, on whichever screen. */
export const usualFormat = () => FORMATS.find((format) => format === prefs.format) ?? FORMATS[0];

/** @param {string} [format] */
export const formatName = (format) => t(format === 'z' ? 'setup.format.z' : 'setup.format.sets');

/** @param {() => void} [changed] */
export function formatChoice(changed) {
  const options = FORMATS.map((value) => ({ value, label: formatName(value), hint: t(`setup.format.${value}.hint`) }));
  return choice('format', t('setup.format'), options, usualFormat(), (format) => {
    setPrefs({ format });
    changed?.();
  });
}

/** @param {number} seconds */
export const clockLength = (seconds) => (seconds > 0 ? t('friend.seconds', { seconds }) : t('friend.off'));

/** @param {{draft: string}} settings is changed in place */
export function draftChoice(settings) {
  const styles = /** @type {const} */ (['ranked', 'alternating']);
  const options = styles.map((value) => ({ value, label: t(`setup.draft.${value}`), hint: t(`setup.draft.${value}.hint`) }));
  return choice('draft', t('setup.draft'), options, settings.draft, (style) => (settings.draft = style));
}

/**
 * @param {() => void} submit
 * @param {...import('../ui.js').Child} content
 */
export function form(submit, ...content) {
  const element = h('form', { class: 'panel' }, content);
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** For fields that hold a code, which no keyboard should correct. */
export const VERBATIM = { type: 'text', autocomplete: 'off', autocapitalize: 'off', autocorrect: 'off', spellcheck: 'false' };

// Ways to hand a link or a code to somebody else.

import { t } from '../i18n.js';
import { encodeQR } from '../qr.js';
import { announce, fill, h, icon, iconButton, svg } from '../ui.js';
import { button } from './page.js';

/** The light modules that a scanner needs on every side. */
const MARGIN = 4;

/** @param {string} fragment */
export const linkTo = (fragment) => new URL(`#${fragment}`, location.href).href;

/**
 * @param {string} link
 * @param {string} label
 */
export function qrCode(link, label) {
  const rows = encodeQR(link);
  if (!rows) return h('div', { class: 'qr' }, h('small', { class: 'dim' }, t('room.noQr')));
  const runs = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`));
  const side = rows.length + 2 * MARGIN;
  return h('div', { class: 'qr', role: 'img', 'aria-label': label, 'data-id': 'qr' }, svg('svg', { viewBox: `${-MARGIN} ${-MARGIN} ${side} ${side}` }, svg('path', { d: runs.join('') })));
}

/**
 * Plain http has no clipboard API, but the older command still works there.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.select();
    return document.execCommand('copy');
  }
}

/**
 * A text with a button that copies it, and the place for a word on how that went.
 * @param {string} id
 * @param {string} label
 * @param {string} text
 * @param {{share?: boolean, rows?: number, primary?: boolean}} [how] share is for a link; with rows it wraps
 */
export function copyField(id, label, text, { share, rows, primary } = {}) {
  /** @type {import('../ui.js').Attributes} */
  const attributes = { readonly: true, translate: 'no', 'data-id': id, focus: () => field.select() };
  const field = rows ? h('textarea', { ...attributes, rows }, text) : h('input', { ...attributes, type: 'text', value: text });
  const note = h('p', { class: 'dim copy-note', role: 'status' });
  const copyButton = button('copy', 'copy', t('room.copy'), {
    class: primary ? 'button primary' : 'button',
    async click() {
      if (!(await copy(field))) return fill(note, t('room.byHand'));
      fill(copyButton, icon('check'), t('room.copied'));
      announce(t('room.copied'));
      setTimeout(() => fill(copyButton, icon('copy'), t('room.copy')), 2500);
    },
  });
  const click = () => void navigator.share({ url: text }).catch(() => {}); // the player thought better of it
  const shareButton = share && 'share' in navigator && iconButton('share', t('room.share'), { class: 'button', 'data-id': 'share', click });
  return [h('div', { class: 'field-and-button' }, h('label', { class: 'field' }, label, field), copyButton, shareButton), note];
}

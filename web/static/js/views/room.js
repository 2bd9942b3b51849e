// An open room, waiting for the friend who is invited to it.

import { t } from '../i18n.js';
import { announce, fill, h, icon, iconButton, set, svg } from '../ui.js';
import { button, interlude } from './page.js';
import { waitLine, waitingButtons } from './waiting.js';

/**
 * Plain http has no clipboard API, but the older command still works there.
 * @param {HTMLInputElement} field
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
 * The server encodes it, as rows of 0 and 1. If it cannot, the code and the link are
 * enough, and the square stays, so that no button moves.
 * @param {string} link
 */
function qrCode(link) {
  const element = h('div', { class: 'qr', role: 'img', 'aria-label': t('room.qr'), 'data-id': 'qr' });
  const draw = (/** @type {string} */ matrix) => {
    const rows = matrix.trim().split('\n');
    const runs = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`));
    fill(element, svg('svg', { viewBox: `0 0 ${rows.length} ${rows.length}` }, svg('path', { d: runs.join('') })));
  };
  fetch('qr', { method: 'POST', body: link })
    .then((response) => (response.ok ? response.text() : Promise.reject(new Error(response.statusText))))
    .then(draw, () => fill(set(element, { role: null, 'aria-label': null }), h('small', { class: 'dim' }, t('room.noQr'))));
  return element;
}

/**
 * @param {string} code
 * @param {import('./waiting.js').WaitingActions} actions
 */
export function roomScreen(code, actions) {
  const link = new URL(`#${code}`, location.href).href;
  const field = h('input', { type: 'text', readonly: true, 'data-id': 'invitation', value: link, focus: () => field.select() });
  const note = h('p', { class: 'dim', role: 'status' });
  const copyButton = button('copy', 'copy', t('room.copy'), {
    class: 'button primary',
    async click() {
      if (!(await copy(field))) return fill(note, t('room.byHand'));
      fill(copyButton, icon('check'), t('room.copied'));
      announce(t('room.copied'));
      setTimeout(() => fill(copyButton, icon('copy'), t('room.copy')), 2500);
    },
  });
  const share = () => void navigator.share({ url: link }).catch(() => {}); // the player thought better of it
  const shareButton = 'share' in navigator && iconButton('share', t('room.share'), { class: 'button', 'data-id': 'share', click: share });
  const line = waitLine(() => t('room.waiting'));
  const element = interlude(
    'room',
    actions.cancel,
    h('h1', {}, t('room.title')),
    line.element,
    h(
      'div',
      { class: 'panel invitation' },
      qrCode(link),
      h('p', { class: 'room-code' }, h('span', { class: 'label' }, t('room.code')), h('b', { 'data-id': 'room-code', translate: 'no' }, code)),
      h('div', { class: 'field-and-button' }, h('label', { class: 'field' }, t('room.link'), field), copyButton, shareButton),
      note,
    ),
    waitingButtons(actions),
  );
  return { element, showWait: line.showWait };
}

// An open room, waiting for the friend who is invited to it.

import { t } from '../i18n.js';
import { h } from '../ui.js';
import { interlude } from './page.js';
import { copyField, linkTo, qrCode } from './sharing.js';
import { waitLine, waitingButtons } from './waiting.js';

/**
 * @param {string} code
 * @param {import('./waiting.js').WaitingActions} actions
 */
export function roomScreen(code, actions) {
  const link = linkTo(code);
  const line = waitLine(() => t('room.waiting'));
  const element = interlude(
    'room',
    actions.cancel,
    h('h1', {}, t('room.title')),
    line.element,
    h(
      'div',
      { class: 'panel invitation' },
      qrCode(link, t('room.qr')),
      h('p', { class: 'room-code' }, h('span', { class: 'label' }, t('room.code')), h('b', { 'data-id': 'room-code', translate: 'no' }, code)),
      copyField('invitation', t('room.link'), link, { share: true, primary: true }),
    ),
    waitingButtons(actions),
  );
  return { element, showWait: line.showWait };
}

// The link by which others watch a match.

import { t } from '../../i18n.js';
import { h, openDialog } from '../../ui.js';
import { button } from '../page.js';
import { copyField, linkTo, qrCode } from '../sharing.js';

/** @param {string} match */
export function openWatchLink(match) {
  const link = linkTo(`/watch/${match}`);
  openDialog(t('spectators.link'), (close) => [
    h('h2', { tabindex: -1, autofocus: true }, t('spectators.link')),
    h('p', { class: 'dim' }, t('spectators.help')),
    h('div', { class: 'watch-link' }, qrCode(link, t('spectators.qr')), copyField('watch-link', t('spectators.address'), link, { share: true, primary: true })),
    button('close', 'close', t('common.close'), { click: close }),
  ]);
}

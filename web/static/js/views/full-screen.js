// For the screens that a whole room looks at.

import { t } from '../i18n.js';
import { fill, iconButton, svg } from '../ui.js';

export function toggleFullScreen() {
  const toggled = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  toggled?.catch(() => {}); // the browser may forbid it
}

export function fullScreenButton() {
  const corners = svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true }, svg('path', { d: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5' }));
  return fill(iconButton('eye', t('common.fullScreen'), { 'data-id': 'full-screen', hidden: !document.fullscreenEnabled, click: toggleFullScreen }), corners);
}

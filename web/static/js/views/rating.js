// How players and their ratings are written, wherever they show.

import { t } from '../i18n.js';
import { h } from '../ui.js';

/** @param {{rating: number, provisional?: boolean}} standing */
export const ratingText = ({ rating, provisional }) => `${Math.round(rating)}${provisional ? '?' : ''}`;

/** @param {number} change */
export function changeMark(change) {
  const points = Math.round(change);
  return h('span', { class: 'change', 'data-sign': Math.sign(points) }, `${points > 0 ? '+' : points < 0 ? '−' : '±'}${Math.abs(points)}`);
}

/**
 * What goes beside a name.
 * @param {{bot?: boolean, guest?: boolean}} player
 */
export const nameTags = ({ bot, guest }) => [
  bot && h('span', { class: 'badge' }, t('common.bot')),
  guest && h('span', { class: 'badge', 'data-id': 'guest', title: t('common.guestHint') }, t('common.guest')),
];

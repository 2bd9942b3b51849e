// The pictures that How to play is made of, in either format.

import { t } from '../i18n.js';
import { h, icon } from '../ui.js';

/** @import { Child } from '../ui.js' */

/**
 * @param {'call' | 'fold' | 'bust' | 'count' | 'win' | 'draft' | 'climb' | 'reset' | 'push'} id
 * @param {Record<string, number>} counts that its words may name
 * @param {...(Child | Child[])} picture
 */
export function ruleCard(id, counts, ...picture) {
  const words = [h('h3', {}, t(`howto.rule.${id}`, counts)), h('p', {}, t(`howto.rule.${id}.text`, counts))];
  return h('li', { class: 'panel' }, h('div', { class: 'picture', 'aria-hidden': true }, ...picture), words);
}

/**
 * @param {string} move
 * @param {string} iconName
 */
export const moveSign = (move, iconName) => h('span', { class: 'sign', 'data-sign': move }, icon(iconName), move.toUpperCase());

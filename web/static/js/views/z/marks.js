// The Z match's pictures, for the table and for How to play. Their holder says what they mean.

import { h, icon } from '../../ui.js';

/**
 * @param {number} stage the one stood on
 * @param {number} stages with the winning one
 */
export function stairs(stage, stages) {
  const step = (/** @type {number} */ number) =>
    h('i', { 'data-step': number < stage ? 'behind' : number === stage ? 'here' : 'ahead' }, number === stages ? icon('flag') : number);
  return Array.from({ length: stages }, (_, i) => step(i + 1));
}

/**
 * A ring for each right call, or a cross for each wrong one, and empty places up to the total.
 * @param {'right' | 'wrong'} kind
 * @param {number} count
 * @param {number} [total]
 */
export function marks(kind, count, total = count) {
  const places = Array.from({ length: total }, (_, i) => h('i', { 'data-made': i < count }, i < count && icon(kind === 'right' ? 'ring' : 'close')));
  return h('span', { class: `marks ${kind}` }, places);
}

import { svg } from '../ui.js';

/** More dots than this would hide their line. */
const MAX_DOTS = 50;

/**
 * Draws values in a row, between two labelled levels.
 * @param {number[]} values
 * @param {{low: number, high: number, unit?: string, label: string}} axis
 */
export function lineChart(values, { low, high, unit = '', label }) {
  const x = (/** @type {number} */ i) => (values.length > 1 ? 2 + (96 * i) / (values.length - 1) : 50);
  const y = (/** @type {number} */ value) => 8 + (84 * (high - value)) / (high - low);
  const rules = [high, low].map((level) => [svg('line', { x2: '100%', y1: `${y(level)}%`, y2: `${y(level)}%` }), svg('text', { x: '100%', dx: 6, y: `${y(level)}%`, dy: 4 }, level + unit)]);
  return svg(
    'svg',
    { class: 'line-chart', role: 'img', 'aria-label': label },
    rules.flat(),
    svg('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none' }, svg('polyline', { points: values.map((value, i) => `${x(i)},${y(value)}`).join(' ') })),
    values.map((value, i) => (values.length <= MAX_DOTS || i === values.length - 1) && svg('circle', { r: 3, cx: `${x(i)}%`, cy: `${y(value)}%` })),
  );
}

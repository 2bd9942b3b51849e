// The chance to win the match, drawn over the review's steps.

import { set, svg } from '../../ui.js';
import { MARKS, forSeat } from './coach.js';

/** @import { Chance, Lesson } from '../../game/types.js' */

/**
 * @typedef {object} Point What the chart shows of one step.
 * @property {Chance} chance
 * @property {number} chapter its set, or its deck
 * @property {Lesson[]} lessons that are told by its moves
 */

// In percent of the chart's width, which a mark needs on a phone.
const MARK_WIDTH = 4;

/**
 * Keeps the costlier of any marks that would overlap. The summary lists them all.
 * @param {{lesson: Lesson, at: number}[]} marks
 */
function spaced(marks) {
  /** @type {typeof marks} */
  const kept = [];
  for (const mark of [...marks].sort((a, b) => b.lesson.cost - a.lesson.cost)) {
    if (!kept.some(({ lesson, at }) => lesson.seat === mark.lesson.seat && Math.abs(at - mark.at) < MARK_WIDTH)) kept.push(mark);
  }
  return kept;
}

/**
 * Draws the chart from a seat's side. That seat's mistakes are marked along the
 * foot and its opponent's along the top, as they sit at the table.
 * @param {Point[]} points
 * @param {number} seat
 */
export function drawChart(points, seat) {
  const x = (/** @type {number} */ step) => (100 * step) / Math.max(1, points.length - 1);
  const y = (/** @type {number} */ step) => 96 - 92 * forSeat(points[step].chance.match, seat);
  const curve = points.map((_, step) => `${x(step)},${y(step)}`).join(' ');
  /** @param {'me' | 'them'} side @param {number} top */
  const half = (side, top) =>
    svg('svg', { class: side, y: `${top}%`, height: '50%', viewBox: `0 ${top} 100 50`, preserveAspectRatio: 'none' }, svg('polygon', { points: `0,50 ${curve} 100,50` }));
  const chapters = points.flatMap(({ chapter }, step) => {
    if (chapter === points[step - 1]?.chapter) return [];
    const at = `${x(step)}%`;
    return [svg('line', { class: 'rule', x1: at, x2: at, y2: '100%' }), svg('text', { class: 'chapter', x: at, dx: 4, y: '50%', dy: -3 }, chapter)];
  });
  const mistakes = points.flatMap(({ lessons }, step) => lessons.map((lesson) => ({ lesson, at: x(step) })));
  const marks = spaced(mistakes).map(({ lesson, at }) =>
    svg('text', { class: 'mark', 'data-grade': lesson.grade, x: `${at}%`, y: lesson.seat === seat ? '100%' : 0, dy: lesson.seat === seat ? -2 : 10 }, MARKS[lesson.grade]),
  );
  const cursor = svg('line', { class: 'cursor', y2: '100%' });
  const dot = svg('circle', { r: 3.5 });
  const line = svg('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none' }, svg('polyline', { points: curve }));
  const even = svg('line', { class: 'rule', x2: '100%', y1: '50%', y2: '50%' });
  return {
    element: svg('svg', { class: 'chart', 'aria-hidden': true }, half('me', 0), half('them', 50), even, chapters, line, marks, cursor, dot),
    /** @param {number} step */
    follow(step) {
      set(cursor, { x1: `${x(step)}%`, x2: `${x(step)}%` });
      set(dot, { cx: `${x(step)}%`, cy: `${y(step)}%` });
    },
  };
}

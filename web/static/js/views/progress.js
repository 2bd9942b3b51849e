// How the player's accuracy is going, over their latest kept matches.

import { keepScore, progressOf, scoreRecord, valuesAddress } from '../game/engine.js';
import { say, t } from '../i18n.js';
import { fill, h, svg } from '../ui.js';

/** @import { Catalog, Kept, Progress, Score } from '../game/types.js' */

/**
 * @param {Catalog} catalog
 * @param {Kept} match
 * @returns {Promise<Score>}
 */
async function scoreOf(catalog, match) {
  const by = valuesAddress(catalog);
  if (match.scored?.by === by) return match.scored.score;
  const score = await scoreRecord(match.record, { seat: match.seat, result: match.result });
  await keepScore(match, { by, score });
  return score;
}

/** @param {number[]} accuracies */
function chartOf(accuracies) {
  const floor = Math.min(50, ...accuracies);
  const x = (/** @type {number} */ i) => 2 + (96 * i) / (accuracies.length - 1);
  const y = (/** @type {number} */ accuracy) => 8 + (84 * (100 - accuracy)) / (100 - floor);
  const rules = [100, floor].map((level) => [svg('line', { x2: '100%', y1: `${y(level)}%`, y2: `${y(level)}%` }), svg('text', { x: '100%', dx: 6, y: `${y(level)}%`, dy: 4 }, `${level}%`)]);
  return svg(
    'svg',
    { role: 'img', 'aria-label': accuracies.map((accuracy) => `${accuracy}%`).join(', ') },
    rules.flat(),
    svg('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none' }, svg('polyline', { points: accuracies.map((accuracy, i) => `${x(i)},${y(accuracy)}`).join(' ') })),
    accuracies.map((accuracy, i) => svg('circle', { r: 3, cx: `${x(i)}%`, cy: `${y(accuracy)}%` })),
  );
}

/** @param {Progress} progress */
function told({ accuracies, words: [trend, costliest] }) {
  return [h('p', { 'data-id': 'trend' }, say(trend)), accuracies.length > 1 && chartOf(accuracies), !!costliest.en && h('p', { 'data-id': 'costliest' }, say(costliest))];
}

/**
 * Fills a panel. It judges one match at a time, and stops once nobody waits for it.
 * @param {Catalog} catalog
 * @param {HTMLElement} panel
 * @param {Kept[]} kept the newest first
 * @param {{onScore: (match: Kept, score: Score) => void, wanted: () => boolean}} screen
 */
export async function showProgress(catalog, panel, kept, { onScore, wanted }) {
  const latest = kept.slice(0, catalog.max_progress);
  const bar = h('progress', { class: 'loading-bar', max: latest.length, value: 0, 'aria-label': t('history.judging') });
  const heading = h('h2', {}, t('history.title'));
  fill(panel, heading, h('p', { class: 'dim' }, t('history.judging')), bar);
  /** @type {Score[]} */
  const scores = [];
  try {
    for (const match of latest) {
      const score = await scoreOf(catalog, match).catch((error) => (error.code === 'not_record' || error.code === 'bad_ruling' ? undefined : Promise.reject(error)));
      if (!wanted()) return;
      bar.value++;
      if (score) scores.unshift(score);
      if (score) onScore(match, score);
    }
    const progress = await progressOf(scores);
    if (wanted()) fill(panel, heading, told(progress));
  } catch {
    if (wanted()) fill(panel, heading, h('p', { class: 'dim' }, t('failure.no_values.what')));
  }
}

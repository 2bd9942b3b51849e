// How the player's accuracy is going, over their latest kept matches.

import { progressOf, scoreRecord, valuesAddress } from '../game/engine.js';
import { say, t } from '../i18n.js';
import { MOUNT, readJSON, writeText } from '../stored.js';
import { fill, h } from '../ui.js';
import { lineChart } from './line-chart.js';

/** @import { Catalog, Kept, Progress, Score } from '../game/types.js' */

const SCORES = `highlow.scores${MOUNT}`;

/**
 * Returns the way to score matches. Those judged by this release are remembered, apart from the matches themselves.
 * @param {Catalog} catalog
 * @param {Kept[]} matches all that are worth remembering
 * @returns {(match: Kept) => Promise<Score>}
 */
function scorer(catalog, matches) {
  const keyOf = (/** @type {Kept} */ { id, ended }) => `${valuesAddress(catalog)} ${id} ${ended}`;
  const earlier = readJSON(SCORES);
  const scores = Object.fromEntries(matches.map(keyOf).map((key) => [key, earlier?.[key]]));
  return async (match) => {
    scores[keyOf(match)] ??= await scoreRecord(match.record, { seat: match.seat, result: match.result });
    writeText(SCORES, JSON.stringify(scores));
    return scores[keyOf(match)];
  };
}

/** @param {number[]} accuracies */
const chartOf = (accuracies) => lineChart(accuracies, { low: Math.min(50, ...accuracies), high: 100, unit: '%', label: accuracies.map((accuracy) => `${accuracy}%`).join(', ') });

/** @param {Progress} progress */
function told({ accuracies, words: [trend, costliest] }) {
  return [h('p', { 'data-id': 'trend' }, say(trend)), accuracies.length > 0 && chartOf(accuracies), !!costliest.en && h('p', { 'data-id': 'costliest' }, say(costliest))];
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
  const scoreOf = scorer(catalog, latest);
  const bar = h('progress', { class: 'loading-bar', max: latest.length, value: 0, 'aria-label': t('history.judging') });
  const heading = h('h2', {}, t('history.title'));
  fill(panel, heading, h('p', { class: 'dim' }, t('history.judging')), bar);
  /** @type {Score[]} */
  const scores = [];
  try {
    for (const match of latest) {
      const score = await scoreOf(match).catch((error) => (error.code === 'not_record' || error.code === 'bad_ruling' ? undefined : Promise.reject(error)));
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

// One player's stage, and their way to clearing it and to going out.

import { t } from '../../i18n.js';
import { fill, h, icon, set } from '../../ui.js';
import { marks, stairs } from './marks.js';
import { raceOf } from './question.js';

/** @import { Catalog, Frame, GameEvent, Racer } from '../../game/types.js' */

const STATUS_ICONS = { resting: 'pause', out: 'close', won: 'flag' };

/**
 * @param {Frame} frame
 * @param {number} seat
 */
export function statusBadge({ view }, seat) {
  const { status } = raceOf(view).players[seat];
  return status !== 'playing' && h('span', { class: 'badge z-status', 'data-status': status }, icon(STATUS_ICONS[status]), t(`z.status.${status}`));
}

/**
 * Returns what a reset on the latest of the events' questions did to a seat, if anything.
 * @param {GameEvent[]} events
 * @param {number} seat
 */
function resetIn(events, seat) {
  const since = events.slice(events.findLastIndex(({ kind }) => ['correct', 'wrong', 'through'].includes(kind)) + 1);
  const befell = (/** @type {string} */ kind) => since.some((event) => event.kind === kind && (event.seat === seat || event.seat < 0));
  if (befell('returned') || befell('revived')) return t('z.isBack');
  return befell('wiped') ? t('z.wasReset') : '';
}

/** @param {Racer} racer */
function gaugesOf({ correct, wrong, clear_at: clearAt, out_at: outAt }) {
  const label = (/** @type {string} */ text) => h('span', { class: 'label' }, text);
  const peril = outAt ? [label(t('z.toOut')), marks('wrong', wrong, outAt)] : [label(t('z.miss')), h('small', {}, t('z.costsRest'))];
  return [label(t('z.toClear')), marks('right', correct, clearAt), ...peril];
}

/** @param {Catalog} catalog */
export function createLadder(catalog) {
  const stages = catalog.stages.length + 1;
  const figure = h('span', { class: 'stairs' });
  const gauges = h('span', { class: 'gauges' });
  const note = h('span', { class: 'reset-note' });
  const element = h('div', { class: 'ladder', role: 'img' }, figure, gauges, note);
  let asked = 0;
  let drawn = '';

  /**
   * @param {Frame} frame
   * @param {number} seat
   */
  function render({ view, reset }, seat) {
    const race = raceOf(view);
    const racer = race.players[seat];
    const { stage, status, correct, wrong, clear_at: goal, out_at: limit } = racer;
    const won = status === 'won';
    // A reset stays on show until the next question has its result.
    const same = !reset && asked === race.asked && element.dataset.seat === String(seat);
    fill(note, resetIn(view.events, seat) || (same && note.textContent));
    asked = race.asked;

    const ways = won ? [] : [t('z.rightOf', { correct, goal }), t(limit ? 'z.wrongOf' : 'z.missRests', { wrong, limit })];
    const label = [t('z.stageOf', { stage, stages }), ...ways].join(', ');
    set(element, { 'aria-label': label, 'data-seat': seat, 'data-stage': stage, 'data-status': status });
    if (label === drawn) return; // or the marks would lose their motion
    drawn = label;
    fill(figure, stairs(stage, stages));
    fill(gauges, won ? [] : gaugesOf(racer));
  }

  return { element, figure, render };
}

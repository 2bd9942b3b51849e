// The fields in which a host or an organiser chooses a match's settings.

import { t } from '../i18n.js';
import { checkbox } from '../switches.js';
import { fill, h, set } from '../ui.js';
import { choice, clockLength, draftChoice, formatChoice, usualFormat } from './fields.js';

const OFF = -1;

const CLOCKS = /** @type {const} */ ([
  ['clock', [10, 15, 30, 60, 120, OFF]],
  ['draft_clock', [20, 30, 45, 90, 180, OFF]],
  ['ready_clock', [30, 60, 120, 300, OFF]],
]);

export const usualSettings = () => ({ draft: 'ranked', sets: 2, clock: 30, draft_clock: 45, ready_clock: 60, odds: false });

/**
 * @param {string} id
 * @param {string} label
 * @param {[value: number, label: string][]} options
 * @param {number} chosen
 * @param {(value: number) => void} choose
 */
export function selectField(id, label, options, chosen, choose) {
  const select = h('select', { 'data-id': id, change: () => choose(Number(select.value)) }, options.map(([value, text]) => h('option', { value, selected: value === chosen }, text)));
  return h('label', { class: 'field' }, label, select);
}

/**
 * @param {ReturnType<typeof usualSettings>} settings is changed in place
 * @param {() => boolean} isRated
 */
export function settingsFields(settings, isRated) {
  /** @param {typeof CLOCKS[number]} clock */
  function clockField([key, offered]) {
    const lengths = offered.filter((seconds) => seconds !== OFF || !isRated()); // a rated match needs its clocks
    if (isRated() && settings[key] === OFF) settings[key] = Math.max(...lengths);
    return selectField(key.replace('_', '-'), t(`friend.clock.${key}`), lengths.map((seconds) => [seconds, clockLength(seconds)]), settings[key], (seconds) => (settings[key] = seconds));
  }

  const lengths = [1, 2, 3].map((value) => ({ value, label: String(value) }));
  const length = choice('sets', t('friend.sets'), lengths, settings.sets, (sets) => (settings.sets = sets));
  const hasSets = () => usualFormat() === 'sets';
  const followFormat = () => set(length, { hidden: !hasSets() });
  const clocks = h('div', { class: 'clock-fields' });
  const followRated = () => fill(clocks, CLOCKS.map(clockField));
  return {
    format: formatChoice(followFormat),
    draft: draftChoice(settings),
    sets: followFormat(),
    clocks: followRated(),
    odds: checkbox('odds', t('friend.odds'), settings.odds, (odds) => (settings.odds = odds)),
    followRated,
    chosen: () => ({ ...settings, format: usualFormat(), sets: hasSets() ? settings.sets : undefined }),
  };
}

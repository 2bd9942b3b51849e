import { t } from '../i18n.js';
import { h, icon } from '../ui.js';
import { clockLength } from './fields.js';
import { formatOf } from './formats.js';
import { isNewcomer, ratingLine, readyNotes } from './rated.js';
import { nameTags } from './rating.js';
import { usualSettings } from './settings.js';
import { clock, deadlineOf } from './table/clock.js';
import { sideOf } from './table/seat.js';
import { openWatchLink } from './table/watch-link.js';

/** @import { Action, Frame, Settings } from '../game/types.js' */

/**
 * The lesser settings are left out while they are as usual.
 * @param {Settings} settings
 */
function termsOf(settings) {
  const clocks = /** @type {const} */ (['clock', 'draft_clock', 'ready_clock']);
  const told = clocks.filter((key) => key === 'clock' || settings[key] !== usualSettings()[key]);
  return [
    formatOf(settings).goal(settings),
    t(settings.draft === 'ranked' ? 'ready.draft.ranked' : 'ready.draft.alternating'),
    ...(settings.odds ? [t('ready.oddsShown')] : []),
    ...(clocks.some((key) => settings[key] > 0) ? told.map((key) => `${t(`friend.clock.${key}`)} ${clockLength(settings[key])}`) : [t('ready.noClock')]),
  ];
}

/**
 * A rated match is public in any case, so only a room's has the longer word.
 * @param {Frame} frame
 */
function spectatorsNote(frame) {
  const { watchable, match, club } = frame;
  const attributes = { type: 'button', class: 'spectators', 'data-id': 'watchable', click: () => openWatchLink(match) };
  return watchable && !isNewcomer(frame) && h('button', attributes, icon('eye'), t(club?.rated ? 'spectators.may' : 'spectators.allowed'));
}

/**
 * The check before each draft, where a guest also learns the room's settings.
 * @param {Frame} frame
 * @param {(action: Action) => void} act
 */
export function readyPanel(frame, act) {
  const { view, players } = frame;
  const format = formatOf(frame.settings);
  const opponent = players[1 - view.seat].name;
  if (!opponent) return h('div', { class: 'panel ready' }, h('h2', {}, t('activity.connecting')));

  const contender = (/** @type {number} */ seat) =>
    h(
      'div',
      { class: `contender ${sideOf(frame, seat)}` },
      h('span', { class: 'avatar', 'aria-hidden': true }, players[seat].bot ? icon('bot') : [...players[seat].name][0]),
      h('span', { class: 'who' }, h('bdi', { class: 'name' }, players[seat].name), nameTags(players[seat])),
      !isNewcomer(frame) && ratingLine(frame, seat),
      format.readyMark(frame, seat),
      view.sealed[seat] ? h('span', { class: 'badge good' }, icon('check'), t('ready.ready')) : h('span', { class: 'badge' }, t('ready.notReady')),
    );
  const [action] = view.legal;
  const confirm = h(
    'button',
    { type: 'button', class: 'button primary', 'data-id': 'ready', 'aria-disabled': !action, click: () => action && act(action) },
    action ? t('ready.ready') : t('ready.waitingFor', { name: opponent }),
    clock(deadlineOf(frame, view.seat)),
  );
  return h(
    'div',
    { class: 'panel ready' },
    h('h2', {}, frame.watching ? t('ready.both') : format.readyTitle(view)),
    h('div', { class: 'contenders' }, contender(view.seat), h('span', { class: 'vs', 'aria-hidden': true }, 'VS'), contender(1 - view.seat)),
    readyNotes(frame),
    h('ul', { class: 'row terms' }, termsOf(frame.settings).map((term) => h('li', { class: 'badge' }, term))),
    spectatorsNote(frame),
    !frame.watching && confirm,
  );
}

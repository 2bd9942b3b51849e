import { say, t } from '../i18n.js';
import { fill, h, icon, set } from '../ui.js';
import { restsOnRuling } from './files.js';
import { formatOf } from './formats.js';
import { endingNote, ratingLine } from './rated.js';
import { nameTags } from './rating.js';
import { sideOf } from './table/seat.js';

/** @import { Frame } from '../game/types.js' */

/**
 * @typedef {object} EndingActions
 * @property {() => void} rematch
 * @property {() => void} again looks for another match, or returns to the tournament
 * @property {() => void} review
 * @property {() => void} download
 * @property {() => void} ruling downloads it
 * @property {() => void} leave
 */

/** @param {Frame} frame */
const isFair = ({ result }) => result?.reason === 'played' || result?.reason === 'resigned';

/** @param {Frame} frame */
const mayRematch = (frame) => frame.path === 'local' || (isFair(frame) && !frame.club?.tournament && frame.path !== '' && !frame.opponent_left);

/**
 * Shows the opponent's offer on a screen other than the table.
 * @param {() => void} accept
 */
export function rematchOffer(accept) {
  const text = h('span');
  const button = h('button', { type: 'button', class: 'button primary small', 'data-id': 'rematch', click: accept }, t('ending.acceptRematch'));
  const element = h('div', { class: 'rematch-offer', role: 'status', hidden: true }, text, button);
  /** @param {Frame} frame */
  function show(frame) {
    const them = 1 - frame.view.seat;
    set(element, { hidden: !frame.rematch[them] || !mayRematch(frame) });
    fill(text, t('ending.theyOffer', { name: frame.players[them].name }));
  }
  return { element, show };
}

/**
 * @param {Frame} frame
 * @param {EndingActions} actions
 */
export function endingPanel(frame, actions) {
  const { view, players, result, ending, rematch, path } = frame;
  const [me, them] = [view.seat, 1 - view.seat];
  const name = players[them].name;
  const winner = result?.winner ?? view.winner;
  const mood = winner < 0 || frame.club?.why === 'aborted' ? 'noResult' : winner === me ? 'victory' : 'defeat';
  const practice = path === 'local';
  const [fair, present] = [isFair(frame), mayRematch(frame)];

  /**
   * @param {keyof EndingActions} id
   * @param {string} iconName
   * @param {string} label
   * @param {{primary?: boolean, off?: boolean}} [how]
   */
  const button = (id, iconName, label, { primary, off = false } = {}) =>
    h('button', { type: 'button', class: primary ? 'button primary' : 'button', 'data-id': id, 'aria-disabled': off, click: () => off || actions[id]() }, icon(iconName), label);
  const rematchLabel = t(rematch[me] ? 'ending.offered' : rematch[them] ? 'ending.acceptRematch' : 'ending.rematch');
  const [againIcon, againLabel] = frame.club?.tournament ? ['trophy', t('ending.standings')] : frame.in_room ? ['friend', t('home.mode.friend')] : ['bolt', t('home.mode.quick')];
  const side = (/** @type {number} */ seat) =>
    h(
      'div',
      { class: sideOf(frame, seat) },
      formatOf(frame.settings).final(view, seat),
      h('div', { class: 'who' }, h('bdi', { class: 'name' }, players[seat].name), nameTags({ guest: players[seat].guest })),
      ratingLine(frame, seat),
    );

  return h(
    'div',
    { class: 'panel ending', 'data-mood': mood, 'data-reason': result?.reason },
    ending && [h('h2', {}, say(ending.headline)), h('p', {}, say(ending.reason))],
    result?.cheat && h('p', { class: 'cheat' }, say(result.cheat)),
    h('div', { class: 'final' }, side(me), h('span', { 'aria-hidden': true }, '–'), side(them)),
    ending?.last_set && h('p', { class: 'dim', 'data-id': 'last-set' }, say(ending.last_set)),
    endingNote(frame),
    fair && result?.proven && h('p', { class: 'passed' }, icon('shield'), t('ending.verified')),
    fair && !practice && !frame.club?.tournament && (!present || rematch[them]) && h('p', { class: 'dim' }, t(present ? 'ending.theyOffer' : 'ending.theyLeft', { name })),
    h(
      'div',
      { class: 'ending-actions' },
      present ? button('rematch', 'again', rematchLabel, { primary: true, off: rematch[me] }) : button('again', againIcon, againLabel, { primary: true, off: !result && !frame.countdown }),
      button('review', 'chart', t('review.title')),
      button('leave', 'back', t('ending.home')),
      frame.club?.rated && !frame.club.tournament && h('a', { class: 'button', 'data-id': 'board', href: `#/club/${frame.settings.format}` }, icon('trophy'), t('rated.board')),
      button('download', 'download', t('ending.download')),
      restsOnRuling(result) && button('ruling', 'shield', t('ending.downloadRuling')),
    ),
  );
}

import { say } from '../i18n.js';
import { h, icon } from '../ui.js';
import { formatOf } from './formats.js';
import { t } from './table/strings.js';

/** @import { Frame } from '../game/types.js' */

/**
 * @typedef {object} EndingActions
 * @property {() => void} rematch
 * @property {() => void} again looks for another match
 * @property {() => void} review
 * @property {() => void} download
 * @property {() => void} leave
 */

/**
 * @param {Frame} frame
 * @returns {{mood: 'victory' | 'defeat' | 'noResult', why: string}}
 */
export function verdictOf(frame) {
  const { view, players, result } = frame;
  // A resignation shows before the opponent has acknowledged it.
  const { winner, reason } = result ?? { winner: view.winner, reason: 'resigned' };
  const name = players[1 - view.seat].name;
  const tieBreak = formatOf(frame.settings).tieBreak(frame);
  if (tieBreak) return { mood: winner === view.seat ? 'victory' : 'defeat', why: tieBreak };
  if (winner < 0) return { mood: 'noResult', why: t('unfinished') };
  if (winner !== view.seat) {
    return { mood: 'defeat', why: t(reason === 'played' ? 'lostPlayed' : reason === 'cheat' ? 'lostCheat' : 'lostResigned', { name }) };
  }
  const key = reason === 'played' ? 'wonPlayed' : reason === 'cheat' ? 'wonCheat' : reason === 'abandoned' ? 'wonAbandoned' : 'wonResigned';
  return { mood: 'victory', why: t(key, { name }) };
}

/**
 * @param {Frame} frame
 * @param {EndingActions} actions
 */
export function endingPanel(frame, actions) {
  const { view, players, result, rematch, path } = frame;
  const [me, them] = [view.seat, 1 - view.seat];
  const name = players[them].name;
  const { mood, why } = verdictOf(frame);
  const practice = path === 'local';
  const fair = result?.reason === 'played' || result?.reason === 'resigned';
  const present = practice || (fair && path !== '' && !frame.opponent_left);

  /**
   * @param {keyof EndingActions} id
   * @param {string} iconName
   * @param {string} label
   * @param {{primary?: boolean, off?: boolean}} [how]
   */
  const button = (id, iconName, label, { primary, off = !result } = {}) =>
    h('button', { type: 'button', class: primary ? 'button primary' : 'button', 'data-id': id, 'aria-disabled': off, click: () => off || actions[id]() }, icon(iconName), label);
  const rematchLabel = t(rematch[me] ? 'offered' : rematch[them] ? 'acceptRematch' : 'rematch');
  const side = (/** @type {number} */ seat) =>
    h('div', { class: seat === me ? 'me' : 'them' }, formatOf(frame.settings).final(view, seat), h('bdi', { class: 'name' }, players[seat].name));

  return h(
    'div',
    { class: 'panel ending', 'data-mood': mood, 'data-reason': result?.reason },
    h('h2', {}, t(mood)),
    h('p', {}, why),
    result?.cheat && h('p', { class: 'cheat' }, say(result.cheat)),
    h('div', { class: 'final' }, side(me), h('span', { 'aria-hidden': true }, '–'), side(them)),
    fair && !practice && h('p', { class: 'passed' }, icon('shield'), t('verified')),
    fair && !practice && (!present || rematch[them]) && h('p', { class: 'dim' }, t(present ? 'theyOffer' : 'theyLeft', { name })),
    h(
      'div',
      { class: 'ending-actions' },
      present ? button('rematch', 'again', rematchLabel, { primary: true, off: rematch[me] }) : button('again', 'bolt', t('newOpponent'), { primary: true }),
      button('review', 'chart', t('review')),
      button('leave', 'back', t('home'), { off: false }),
      !practice && button('download', 'download', t('download')),
    ),
  );
}

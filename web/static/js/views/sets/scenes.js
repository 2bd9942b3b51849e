// What the events of pots and sets look and sound like.

import { t } from '../../i18n.js';
import { playSound } from '../../sound.js';
import { h } from '../../ui.js';
import { animate, pop, sendSparks, shake } from '../table/motion.js';
import { isOwn, sideOf } from '../table/seat.js';

/** @import { Scenes, Stagecraft } from '../table/drama.js' */

/**
 * @param {Stagecraft} craft
 * @returns {Scenes}
 */
export function scenes({ board, flash, stamp, glow, wipe, lineOf }) {
  const { felt } = board;
  return {
    hit({ number = 1, seat }, frame) {
      wipe();
      playSound('hit', 2 * (number - 1));
      pop(felt.stake);
      animate(felt.base, { filter: ['drop-shadow(0 0 2.5rem var(--good)) brightness(1.5)', 'none'] }, 600);
      return isOwn(frame, seat) ? 450 : 700;
    },
    bust({ seat, item, points = 0 }, frame) {
      playSound('bust', isOwn(frame, seat) ? 0 : 7);
      glow(item ? 'good' : 'bad');
      shake(board.element, isOwn(frame, seat) && !item ? 8 + 2 * points : 3);
      sendSparks(felt.stake, board.player(1 - seat).standing.element, points);
      if (points) pop(board.player(1 - seat).standing.figure);
      return flash(item ? stamp(t('sets.blocked'), 'safe') : stamp(t('sets.bust'), 'bust'), 1100);
    },
    banked({ seat, points = 0 }, frame) {
      playSound('bank', isOwn(frame, seat) ? 0 : -5);
      if (isOwn(frame, seat)) glow('good');
      sendSparks(felt.stake, board.player(seat).standing.element, points);
      pop(board.player(seat).standing.figure);
      return flash(stamp(t('sets.banked', { points }), 'safe'), 900);
    },
    set_won(event, frame) {
      const { seat, number = 1, score = [0, 0] } = event;
      const { view, players } = frame;
      const [mine, level] = [isOwn(frame, seat), score[0] === score[1]];
      if (view.phase !== 'over') playSound(mine || frame.watching ? 'win' : 'lose'); // or the match's own follows
      const banner = h(
        'div',
        { class: `banner set-end ${sideOf(frame, seat)}` },
        h('h2', {}, t(mine ? 'sets.youWinSet' : 'sets.theyWinSet', { set: number, name: players[seat].name })),
        h('p', { class: 'set-score' }, `${score[view.seat]} – ${score[1 - view.seat]}`),
        level && h('p', { class: 'dim' }, lineOf(event, frame)),
      );
      return flash(banner, level ? 3800 : 2200);
    },
  };
}

// What the Z match's events look and sound like.

import { t } from '../../i18n.js';
import { playSound } from '../../sound.js';
import { h, icon } from '../../ui.js';
import { animate, pop, sendSparks, shake } from '../table/motion.js';
import { isOwn, sideOf } from '../table/seat.js';
import { marks, stairs } from './marks.js';
import { raceOf } from './question.js';

/** @import { Frame } from '../../game/types.js' */
/** @import { Scenes, Stagecraft } from '../table/drama.js' */

/**
 * @param {Frame} frame
 * @param {...string} kinds
 */
const brings = ({ view }, ...kinds) => view.events.some((event) => kinds.includes(event.kind));

/**
 * A line for each thing that a clear did to the other player.
 * @param {Frame} frame
 */
function resetLines(frame) {
  return frame.view.events.flatMap(({ kind, seat, score = [0, 0] }) => {
    if (kind !== 'wiped' && kind !== 'returned') return [];
    const [mine, who] = [isOwn(frame, seat), { name: frame.players[seat].name }];
    if (kind === 'returned') return h('p', { class: 'reset-line' }, icon('undo'), t(mine ? 'z.youReturn' : 'z.theyReturn', who));
    return h('p', { class: 'reset-line' }, h('s', {}, marks('right', score[0]), marks('wrong', score[1])), t(mine ? 'z.yoursWiped' : 'z.theirsWiped', who));
  });
}

/**
 * @param {Stagecraft} craft
 * @returns {Scenes}
 */
export function scenes({ catalog, board, flash, stamp, glow, wipe, lineOf }) {
  const { felt } = board;

  /**
   * @param {number} seat
   * @param {string} selector of its ladder's parts, of which the last pops
   */
  function popLast(seat, selector) {
    const part = [...board.player(seat).standing.element.querySelectorAll(selector)].at(-1);
    if (part) pop(part);
    return part;
  }

  /** @param {number} seat */
  const flicker = (seat) => animate(board.player(seat).standing.element, { filter: ['brightness(3)', 'none'] }, 700);

  return {
    correct({ seat, number = 1 }, frame) {
      wipe();
      playSound('hit', 2 * (number - 1));
      animate(felt.base, { filter: ['drop-shadow(0 0 2.5rem var(--good)) brightness(1.5)', 'none'] }, 600);
      if (brings(frame, 'cleared')) return 250;
      const mark = popLast(seat, '.right [data-made]');
      if (mark) sendSparks(felt.base, mark, 1);
      return flash(stamp(t('z.right'), 'safe'), 650);
    },
    wrong({ seat }, frame) {
      const mine = isOwn(frame, seat);
      popLast(seat, '.wrong [data-made]');
      if (brings(frame, 'out')) return 0;
      playSound('miss', mine ? 0 : 5);
      shake(mine ? board.element : board.player(seat).element, 4);
      return brings(frame, 'rests') ? 0 : flash(stamp(t('z.wrong'), 'miss'), 750);
    },
    rests: () => flash(stamp(`${t('z.wrong')} · ${t('z.rests')}`, 'rest'), 900),
    out({ seat }, frame) {
      const mine = isOwn(frame, seat);
      playSound('bust', mine ? -3 : 7);
      if (mine) glow('bad');
      shake(mine ? board.element : board.player(seat).element, mine ? 18 : 8);
      return flash(stamp(t('z.status.out'), 'bust'), 1200);
    },
    cleared({ seat, number: stage = 2 }, frame) {
      const mine = isOwn(frame, seat);
      playSound('clear', mine ? 2 * (stage - 2) : -12);
      glow(mine ? 'pot' : sideOf(frame, seat));
      const step = popLast(seat, '[data-step=here]');
      if (step) sendSparks(felt.base, step, 2 * stage);
      const lines = resetLines(frame);
      if (lines.length) flicker(1 - seat);
      const banner = h(
        'div',
        { class: `banner clear ${sideOf(frame, seat)}` },
        h('h2', {}, t('z.cleared')),
        h('span', { class: 'stairs' }, stairs(stage, catalog.stages.length + 1)),
        h('p', {}, t(mine ? 'z.youReach' : 'z.theyReach', { stage, name: frame.players[seat].name })),
        lines,
      );
      return flash(banner, 1300 + 600 * lines.length);
    },
    revived() {
      playSound('found');
      [0, 1].forEach(flicker);
      return flash(h('div', { class: 'banner' }, h('h2', {}, t('z.bothOut')), h('p', { class: 'reset-line' }, icon('undo'), t('z.bothReturn'))), 1700);
    },
    ranked(event, frame) {
      const side = sideOf(frame, event.seat);
      const stages = [frame.view.seat, 1 - frame.view.seat].map((seat) => raceOf(frame.view).players[seat].stage);
      return flash(h('div', { class: `banner set-end ${side}` }, h('h2', {}, t('z.stage')), h('p', { class: 'set-score' }, stages.join(' – ')), h('p', { class: 'dim' }, lineOf(event, frame))), 3800);
    },
    through() {
      playSound('card');
      return flash(stamp(t('z.through'), 'rest'), 900);
    },
    acted({ action }) {
      if (action?.kind !== 'push') return 0;
      playSound('push');
      pop(felt.stake);
      return 0;
    },
  };
}

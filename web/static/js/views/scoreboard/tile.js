// One player on the board. The two buttons also show the way to clearing and to going out.

import { t } from '../../i18n.js';
import { fill, h, set, svg } from '../../ui.js';

/** @import { Board, Row, Standing } from './types.js' */

const MAX_PIPS = 4;

/**
 * @param {'correct' | 'wrong'} kind
 * @param {boolean} lit
 */
function pip(kind, lit) {
  const shape = kind === 'correct' ? svg('circle', { cx: 10, cy: 10, r: 7 }) : svg('path', { d: 'M4 4l12 12M16 4 4 16' });
  return svg('svg', { class: 'pip', viewBox: '0 0 20 20', 'data-lit': lit, 'aria-hidden': true }, shape);
}

/**
 * @param {'correct' | 'wrong'} kind
 * @param {number} count
 * @param {number} left
 */
function pips(kind, count, left) {
  const all = count + left;
  if (all > MAX_PIPS) return h('span', {}, pip(kind, count > 0), `${count}/${all}`);
  return h('span', {}, Array.from({ length: Math.max(all, 1) }, (_, i) => pip(kind, i < count)));
}

/** @param {Standing} player */
const history = ({ clears }) => clears.map((n) => `Q${n}`).join(' › ');

/**
 * @param {Standing} player
 * @param {(row: Row) => void} answer
 */
export function newTile({ name, note, belong, seat }, answer) {
  const [correct, wrong] = /** @type {const} */ (['correct', 'wrong']).map((result) =>
    h('button', { type: 'button', 'data-id': result, click: () => answer({ player: name, result }) }),
  );
  const text = h('b', { class: 'quiz-text', 'data-id': 'text' });
  const aside = h('span', { class: 'quiz-aside' });
  const trail = h('span', { 'data-id': 'history' });
  const element = h(
    'li',
    { class: 'quiz-tile', 'data-seat': seat },
    h(
      'div',
      {},
      h('div', { class: 'quiz-who' }, h('kbd', {}, seat), h('div', { class: 'quiz-name' }, h('bdi', {}, name))),
      h('div', { class: 'quiz-extra' }, h('bdi', {}, [note, belong].filter(Boolean).join(' · ')), trail),
      h('div', { class: 'quiz-state' }, text, aside),
      h('div', { class: 'quiz-answers' }, correct, wrong),
    ),
  );

  /**
   * @param {Standing} player
   * @param {Board} board
   */
  function show(player, { reset, last, asked }) {
    const { status } = player;
    const mark = reset?.back.includes(name) ? 'back' : reset?.wiped.includes(name) ? 'wiped' : undefined;
    set(element, { 'data-status': status, 'data-mark': mark, 'data-last': asked > 0 && last.player === name && last.result });
    fill(text, player.text);
    fill(
      aside,
      status !== 'playing' && h('span', { class: 'quiz-status' }, t(`quiz.status.${status}`)),
      status !== 'playing' && status !== 'won' && h('span', {}, `S${player.stage}`),
      mark && h('mark', {}, t(`quiz.mark.${mark}`)),
      status !== 'won' && h('span', { class: 'quiz-rank' }, t('quiz.rankOf', { n: player.rank })),
    );
    fill(trail, history(player));

    const toClear = t('quiz.toClear', { n: player.to_clear });
    const toOut = status === 'out' ? t('quiz.status.out') : player.to_out ? t('quiz.toOut', { n: player.to_out }) : t('quiz.missRests');
    const shared = { 'aria-disabled': status !== 'playing', hidden: status === 'won' };
    set(correct, { ...shared, 'aria-label': `${t('quiz.correct')}: ${name}, ${toClear}`, 'data-near': player.to_clear === 1 });
    set(wrong, { ...shared, 'aria-label': `${t('quiz.wrong')}: ${name}, ${toOut}`, 'data-near': player.to_out === 1 });
    fill(correct, pips('correct', player.correct, player.to_clear), h('small', {}, toClear));
    fill(wrong, pips('wrong', player.wrong, player.to_out), h('small', {}, toOut));
  }

  return { element, show };
}

// The tiles, in the order of their seats or of their ranks.

import { fill, h, set } from '../../ui.js';
import { layOut } from './layout.js';
import { seated } from './store.js';
import { newTile } from './tile.js';

/** @import { Board, Row } from './types.js' */

/** A finger has left the screen before its click arrives. */
const CLICK_DELAY = 100;

/** @param {(row: Row) => void} answer */
export function newGrid(answer) {
  /** @type {ReturnType<typeof newTile>[]} by seat */
  let tiles = [];
  /** @type {HTMLElement[]} */
  let wanted = [];
  let roster = '';
  /** While the host points at the tiles they keep their places, or a click would credit another player. */
  let pointedAt = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let leaving;

  const element = h('ol', { class: 'quiz-grid', pointermove: hold, pointerdown: hold, pointerleave: () => (leaving = setTimeout(release, CLICK_DELAY)) });

  function hold() {
    clearTimeout(leaving);
    pointedAt = true;
  }

  function release() {
    pointedAt = false;
    arrange();
  }

  function arrange() {
    const misplaced = wanted.some((tile, i) => tile !== element.children[i]);
    set(element, { 'data-held': misplaced && pointedAt });
    if (!misplaced || pointedAt) return;
    const focused = document.activeElement;
    fill(element, wanted);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /**
   * @param {Board} board
   * @param {boolean} byRank
   */
  function show(board, byRank) {
    const players = seated(board);
    const listed = JSON.stringify(players.map(({ name, note, belong }) => [name, note, belong]));
    const changed = listed !== roster;
    if (changed) [roster, tiles] = [listed, players.map((player) => newTile(player, answer))];
    players.forEach((player, i) => tiles[i].show(player, board));
    wanted = (byRank ? board.players : players).map(({ seat }) => tiles[seat - 1].element);
    if (changed) fill(element, wanted);
    if (changed && element.isConnected) layOut(element);
    arrange();
  }

  /** @param {number} seat */
  const choose = (seat) => tiles.forEach((tile, i) => set(tile.element, { 'data-chosen': i + 1 === seat }));

  return { element, show, choose, release };
}

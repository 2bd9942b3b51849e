// The screen that the room sees, and the host works.

import { t } from '../../i18n.js';
import { backTo } from '../../router.js';
import { languageSwitch } from '../../switches.js';
import { announce, fill, h, icon, iconButton, set, svg } from '../../ui.js';
import { button } from '../page.js';
import { openMenu, openStandings } from './dialogs.js';
import { keyOf, withDigit } from './keys.js';
import { layOut } from './layout.js';
import { notice } from './notice.js';
import { wordRefusal } from './refusals.js';
import { change, kept, seated, watchBoard } from './store.js';
import { newTile } from './tile.js';

/** @import { Board, Row } from './store.js' */

let byRank = false;

function toggleFullScreen() {
  const toggled = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  toggled?.catch(() => {}); // the browser may forbid it
}

function fullScreenButton() {
  const corners = svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true }, svg('path', { d: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5' }));
  return fill(iconButton('eye', t('quiz.fullScreen'), { 'data-id': 'full-screen', hidden: !document.fullscreenEnabled, click: toggleFullScreen }), corners);
}

/** @returns {import('../../router.js').Page} */
export function boardScreen() {
  /** @type {ReturnType<typeof newTile>[]} by seat */
  let tiles = [];
  let roster = '';
  let chosen = 0;

  const question = h('h1', { 'data-id': 'question' });
  const grid = h('ol', { class: 'quiz-grid' });
  const news = h('div', { class: 'quiz-news', 'data-id': 'notice' });
  const prompt = h('p', { class: 'quiz-prompt', role: 'status', 'data-id': 'prompt' });
  const unsaved = h('p', { class: 'quiz-problem', role: 'alert', 'data-id': 'unsaved' }, icon('warning'), t('quiz.unsaved'));
  const order = iconButton('seats', t('quiz.byRank'), { 'data-id': 'by-rank', click: toggleOrder });
  const undoButton = button('undo', 'undo', t('quiz.undo'), { click: undo });
  const nameAt = (/** @type {number} */ seat) => kept.board?.players.find((player) => player.seat === seat)?.name;

  /** @param {number} seat */
  function choose(seat) {
    chosen = seat;
    tiles.forEach(({ element }, i) => set(element, { 'data-chosen': i + 1 === seat }));
    const name = nameAt(seat);
    fill(prompt, name && t('quiz.chosen', { name }));
  }

  /** @param {Parameters<typeof change>[0]} step */
  async function take(step) {
    choose(0);
    const refusal = await change(step);
    if (refusal) fill(prompt, wordRefusal(refusal));
    else announce(`${step.do === 'undo' ? t('quiz.undone') : ''} ${[...news.children].map((line) => line.textContent).join('. ')}`);
  }

  const add = (/** @type {Row} */ row) => take({ do: 'add', ...row });
  const through = () => add({ player: '', result: 'through' });

  function undo() {
    void take({ do: 'undo' });
  }

  /** @param {Row['result']} result */
  function answer(result) {
    const player = nameAt(chosen);
    if (player) void add({ player, result });
    else fill(prompt, t('quiz.chooseFirst'));
  }

  function toggleOrder() {
    byRank = !byRank;
    show();
  }

  /** @param {Board} board */
  function arrange(board) {
    const players = seated(board);
    const listed = JSON.stringify(players.map(({ name, note, belong }) => [name, note, belong]));
    const changed = listed !== roster;
    if (changed) [roster, tiles] = [listed, players.map((player) => newTile(player, add))];
    players.forEach((player, i) => tiles[i].show(player, board));

    const wanted = (byRank ? board.players : players).map(({ seat }) => tiles[seat - 1].element);
    if (changed || wanted.some((tile, i) => tile !== grid.children[i])) {
      const focused = document.activeElement;
      fill(grid, wanted);
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    }
    if (changed && grid.isConnected) layOut(grid);
  }

  function show() {
    const { board } = kept;
    if (!board) return;
    fill(question, t('quiz.question', { n: board.asked + 1 }));
    fill(news, notice(board));
    set(unsaved, { hidden: !kept.unsaved });
    set(order, { 'aria-pressed': byRank });
    set(undoButton, { 'aria-disabled': !board.asked });
    arrange(board);
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    o: () => answer('correct'),
    x: () => answer('wrong'),
    t: through,
    u: undo,
    s: openStandings,
    r: toggleOrder,
    f: toggleFullScreen,
    escape: () => choose(0),
    backspace: () => choose(0),
  };

  /** @param {KeyboardEvent} event */
  function press(event) {
    const key = keyOf(event);
    if (/^\d$/.test(key)) choose(withDigit(chosen, Number(key), tiles.length));
    else if (Object.hasOwn(actions, key)) actions[key]();
    else return;
    event.preventDefault();
  }

  const element = h(
    'div',
    { class: 'quiz', 'data-screen': 'scoreboard' },
    h(
      'header',
      {},
      iconButton('back', t('common.back'), { 'data-id': 'back', click: () => backTo('/') }),
      question,
      prompt,
      order,
      iconButton('chart', t('quiz.standings'), { 'data-id': 'standings', click: openStandings }),
      fullScreenButton(),
      iconButton('menu', t('quiz.more'), { 'data-id': 'menu', click: openMenu }),
      languageSwitch(),
    ),
    unsaved,
    grid,
    h('footer', {}, news, undoButton, button('through', 'next', t('quiz.through'), { class: 'button primary', click: through })),
  );
  const resizing = new ResizeObserver(() => layOut(grid));
  const stopWatching = watchBoard(show);
  addEventListener('keydown', press);
  resizing.observe(grid);
  show();
  return {
    element,
    mounted: () => layOut(grid), // the observer waits for a frame, and the buttons would move in it
    dispose() {
      resizing.disconnect();
      stopWatching();
      removeEventListener('keydown', press);
    },
  };
}

// The screen that the room sees, and the host works.

import { t } from '../../i18n.js';
import { backTo } from '../../router.js';
import { languageSwitch } from '../../switches.js';
import { announce, fill, h, icon, iconButton, set, shownDialog } from '../../ui.js';
import { fullScreenButton, toggleFullScreen } from '../full-screen.js';
import { button } from '../page.js';
import { openMenu, openStandings } from './dialogs.js';
import { newGrid } from './grid.js';
import { keyOf } from './keys.js';
import { layOut } from './layout.js';
import { notice } from './notice.js';
import { wordRefusal } from './refusals.js';
import { change, kept, watchBoard } from './store.js';
import { shareView } from './view.js';

/** @import { Row } from './types.js' */

const MAX_DIGITS = 4; // more than any seat has

/** @returns {import('../../router.js').Page} */
export function boardScreen() {
  /** the digits of a seat's number, so far */
  let typed = '';
  /** @type {HTMLDialogElement | undefined} */
  let standings;

  const { view, setView, stopSharing } = shareView(showView);
  const add = (/** @type {Row} */ row) => take({ do: 'add', ...row });
  const through = () => add({ player: '', result: 'through' });
  const undo = () => take({ do: 'undo' });
  const redo = () => take({ do: 'redo' });
  const toggleOrder = () => setView({ byRank: !view.byRank });
  const toggleStandings = () => setView({ standings: !standings?.open });
  const chosen = () => kept.board?.players.find(({ seat }) => seat === Number(typed))?.name;

  const question = h('h1', { 'data-id': 'question' });
  const grid = newGrid(add);
  const news = h('div', { class: 'quiz-news', 'data-id': 'notice' });
  const prompt = h('p', { class: 'quiz-prompt', role: 'status', 'data-id': 'prompt', 'data-held-hint': t('quiz.held') });
  const unsaved = h('p', { class: 'quiz-problem', role: 'alert', 'data-id': 'unsaved' }, icon('warning'), t('quiz.unsaved'));
  const order = iconButton('seats', t('quiz.byRank'), { 'data-id': 'by-rank', click: toggleOrder });
  const undoButton = button('undo', 'undo', t('quiz.undo'), { click: undo });
  const redoButton = button('redo', 'undo', t('quiz.redo'), { click: redo });
  const throughButton = button('through', 'next', t('quiz.through'), { class: 'button primary', click: through });

  /** @param {string} digits */
  function choose(digits) {
    typed = digits.replace(/^0+/, '').slice(0, MAX_DIGITS);
    grid.choose(Number(typed));
    const name = chosen();
    fill(prompt, name ? t('quiz.chosen', { name }) : typed ? t('quiz.noSeat', { n: typed }) : undefined);
  }

  /** @param {import('./store.js').Step} step */
  async function take(step) {
    choose('');
    const refusal = await change(step);
    if (refusal) fill(prompt, wordRefusal(refusal));
    else announce([...news.children].map((line) => line.textContent).join('. '));
  }

  /** @param {Row['result']} result */
  function answer(result) {
    const player = chosen();
    if (player) return void add({ player, result });
    fill(prompt, typed ? t('quiz.notScored', { n: typed }) : t('quiz.chooseFirst'));
    typed = '';
  }

  function show() {
    const { board, undone, atRisk } = kept;
    if (!board) return;
    fill(question, board.finished ? t('quiz.finished') : t('quiz.question', { n: board.asked + 1 }));
    fill(news, notice(board, undone));
    set(unsaved, { hidden: !atRisk });
    set(order, { 'aria-pressed': view.byRank });
    set(undoButton, { 'aria-disabled': !board.asked });
    set(redoButton, { 'aria-disabled': !undone });
    set(throughButton, { 'aria-disabled': board.finished });
    grid.show(board, view.byRank);
    if (typed) choose(typed); // the seats may have changed
  }

  function showView() {
    show();
    if (!view.standings) return standings?.close();
    if (standings?.open) return;
    const dialog = (standings = openStandings());
    dialog.addEventListener('close', () => dialog === standings && view.standings && setView({ standings: false }));
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    o: () => answer('correct'),
    x: () => answer('wrong'),
    t: through,
    u: undo,
    y: redo,
    s: toggleStandings,
    r: toggleOrder,
    f: toggleFullScreen,
    escape: () => choose(''),
    backspace: () => choose(typed.slice(0, -1)),
  };

  /** @param {KeyboardEvent} event */
  function press(event) {
    const key = keyOf(event);
    if (shownDialog() && !(standings?.open && key === 's')) return;
    const isDigit = /^\d$/.test(key);
    if (!isDigit && !Object.hasOwn(actions, key)) return;
    event.preventDefault();
    // Some hosts end an answer with Enter, which would press the button that has the focus.
    if (event.target instanceof HTMLButtonElement) event.target.blur();
    grid.release();
    if (isDigit) choose(typed + key);
    else actions[key]();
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
      unsaved, // here its coming and going moves no tile
      order,
      iconButton('chart', t('quiz.standings'), { 'data-id': 'standings', click: toggleStandings }),
      fullScreenButton(),
      iconButton('menu', t('quiz.more'), { 'data-id': 'menu', click: openMenu }),
      languageSwitch(),
    ),
    grid.element,
    h('footer', {}, news, undoButton, redoButton, throughButton),
  );
  const resizing = new ResizeObserver(() => layOut(grid.element));
  const stopWatching = watchBoard(show);
  addEventListener('keydown', press);
  resizing.observe(grid.element);
  show();
  return {
    element,
    mounted() {
      layOut(grid.element); // the observer waits for a frame, and the buttons would move in it
      showView();
    },
    dispose() {
      resizing.disconnect();
      stopWatching();
      stopSharing();
      standings = undefined; // its closing is no choice of the host's
      removeEventListener('keydown', press);
    },
  };
}

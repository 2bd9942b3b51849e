// The ranking with the stage history, and the host's menu.

import { t } from '../../i18n.js';
import { go } from '../../router.js';
import { download, fill, h, iconButton, openDialog } from '../../ui.js';
import { VERBATIM } from '../fields.js';
import { button } from '../page.js';
import { wordRefusal } from './refusals.js';
import { ask, change, kept, watchBoard } from './store.js';

/** @import { Board, Standing } from './types.js' */

const MAX_ROWS_IN_ONE_TABLE = 15;

/**
 * @param {string} title
 * @param {() => void} close
 */
const heading = (title, close) => h('div', { class: 'quiz-heading' }, h('h2', {}, title), iconButton('close', t('common.close'), { 'data-id': 'close', click: close }));

/**
 * @param {Standing[]} players
 * @param {Board['ladder']} ladder
 */
function table(players, ladder) {
  const titles = [t('quiz.rank'), t('quiz.player'), t('quiz.now'), t('quiz.correct'), t('quiz.wrong'), ...ladder.map((_, i) => t('quiz.clearedOn', { n: i + 1 }))];
  const row = (/** @type {Standing} */ { rank, name, text, status, correct, wrong, clears }) =>
    h(
      'tr',
      { 'data-status': status },
      h('td', {}, rank),
      h('th', { scope: 'row' }, h('bdi', {}, name)),
      h('td', {}, text, (status === 'resting' || status === 'out') && h('small', { class: 'quiz-status' }, t(`quiz.status.${status}`))),
      [correct, wrong, ...ladder.map((_, i) => (clears[i] ? `Q${clears[i]}` : ''))].map((cell) => h('td', {}, cell)),
    );
  return h('table', {}, h('thead', {}, h('tr', {}, titles.map((title) => h('th', { scope: 'col' }, title)))), h('tbody', {}, players.map(row)));
}

export function openStandings() {
  const tables = h('div', { class: 'quiz-tables', tabindex: 0, role: 'group', 'aria-label': t('quiz.standings') });
  const dialog = openDialog(t('quiz.standings'), (close) => [heading(t('quiz.standings'), close), tables]);
  function show() {
    if (!kept.board) return;
    const { players, ladder } = kept.board;
    const half = players.length > MAX_ROWS_IN_ONE_TABLE ? Math.ceil(players.length / 2) : players.length;
    const parts = [players.slice(0, half), players.slice(half)].filter((part) => part.length);
    dialog.dataset.tables = String(parts.length);
    fill(tables, parts.map((part) => table(part, ladder)));
  }
  dialog.classList.add('quiz-standings');
  dialog.addEventListener('close', watchBoard(show));
  show();
  return dialog;
}

/** @param {string} what */
function fileName(what) {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  return `quiz-${local.slice(0, 10)}-${local.slice(11, 16).replace(':', '')}-${what}.csv`;
}

/** @param {[keys: string[], meaning: string][]} keys */
const keyList = (keys) => h('dl', { class: 'quiz-keys' }, keys.flatMap(([names, meaning]) => [h('dt', {}, names.map((name) => h('kbd', {}, name))), h('dd', {}, meaning)]));

export function openMenu() {
  const problem = h('p', { class: 'quiz-problem', role: 'status' });
  const name = h('input', { ...VERBATIM, 'data-id': 'latecomer' });
  const silent = kept.board?.silent ?? [];
  const leaver = h('select', { 'data-id': 'leaver', required: true }, ['', ...silent].map((value) => h('option', { value }, value)));

  async function exportStandings() {
    const { standings, refusal } = await ask({ do: 'standings', saved: kept.saved });
    if (standings) download(fileName('standings'), standings);
    fill(problem, refusal && wordRefusal(refusal));
  }

  /**
   * @param {'seat' | 'unseat'} step
   * @param {string} label
   * @param {HTMLInputElement | HTMLSelectElement} field that gives the player
   * @param {HTMLElement} submitter
   */
  function seatingForm(step, label, field, submitter) {
    async function submit(/** @type {SubmitEvent} */ event) {
      event.preventDefault();
      const refusal = await change({ do: step, player: field.value });
      if (refusal) fill(problem, wordRefusal(refusal));
      else dialog.close();
    }
    return h('form', { class: 'quiz-latecomer', submit }, h('label', { class: 'field' }, label, field), submitter);
  }

  const dialog = openDialog(t('home.scoreboard'), (close) => [
    heading(t('home.scoreboard'), close),
    button('export-log', 'download', t('quiz.exportLog'), { click: () => download(fileName('log'), kept.saved) }),
    button('export-standings', 'download', t('quiz.exportStandings'), { click: exportStandings }),
    button('new', 'again', t('quiz.new'), { click: () => go('/scoreboard/new') }),
    seatingForm('seat', t('quiz.latecomer'), name, button('seat', 'friend', t('quiz.add'), { type: 'submit' })),
    silent.length > 0 && seatingForm('unseat', t('quiz.leaver'), leaver, button('unseat', 'trash', t('quiz.remove'), { type: 'submit' })),
    problem,
    h('h3', { class: 'label' }, t('common.keys')),
    keyList([
      [['1', '2', '…', '30'], t('quiz.keySeat')],
      [['O'], t('quiz.correct')],
      [['X'], t('quiz.wrong')],
      [['T'], t('quiz.through')],
      [['U'], t('quiz.undo')],
      [['Y'], t('quiz.redo')],
      [['S'], t('quiz.standings')],
      [['R'], t('quiz.byRank')],
      [['F'], t('common.fullScreen')],
    ]),
    h('small', { class: 'dim' }, t('quiz.secondWindow')),
  ]);
}

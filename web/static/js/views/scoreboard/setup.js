// Takes the players and the stages, and shows how the engine reads them.

import { t } from '../../i18n.js';
import { backTo } from '../../router.js';
import { download, fill, h, icon, openDialog, set } from '../../ui.js';
import { form, VERBATIM } from '../fields.js';
import { button, cancelButton, page } from '../page.js';
import { wordRefusal } from './refusals.js';
import { ask, replace, seated, stored } from './store.js';

/** @import { Board, Reply } from './store.js' */

const MAX_SIZE = 1 << 20;
const TOO_LARGE = { refusal: { code: 'too_large', subject: '', row: 0 } };

/** It outlives the screen, so that another language or a next round keeps what was typed. */
const draft = { text: '', stages: '' };

/** @returns {Promise<Reply>} */
const readDraft = async () => (draft.text.length > MAX_SIZE ? TOO_LARGE : ask({ do: 'start', text: draft.text, stages: draft.stages.trim() }));

/** @param {Board} board */
function preview(board) {
  const rule = (/** @type {Board['ladder'][0]} */ { correct, misses }) => `${correct}○ ${misses ? `${misses}✕` : t('quiz.restRule')}`;
  return [
    h('ol', { class: 'quiz-ladder' }, board.ladder.map((stage, i) => h('li', {}, h('small', {}, t('quiz.stage', { n: i + 1 })), h('b', {}, rule(stage))))),
    h('p', { class: 'dim' }, t('quiz.seatedCount', { n: board.players.length }), board.asked > 0 && ` · ${t('quiz.askedCount', { n: board.asked })}`),
    h('ol', { class: 'quiz-seats' }, seated(board).map(({ seat, name }) => h('li', {}, h('kbd', {}, seat), h('bdi', {}, name)))),
  ];
}

/** @param {Board} board */
function start(board) {
  const begin = () => replace(board).then(() => backTo('/scoreboard'));
  const old = stored();
  if (!old) return void begin();
  openDialog(t('quiz.replaceAsk'), (close) => [
    h('h2', {}, t('quiz.replaceAsk')),
    h('p', { class: 'dim' }, t('quiz.replaceHelp')),
    h(
      'div',
      { class: 'row' },
      cancelButton(close),
      button('rescue', 'download', t('quiz.rescue'), { click: () => download('scoreboard.csv', old) }),
      button('confirm', 'trash', t('quiz.replace'), { class: 'button primary danger', click: begin }),
    ),
  ]);
}

export function setupScreen() {
  const text = h('textarea', { ...VERBATIM, type: null, rows: 8, 'data-id': 'roster', placeholder: t('quiz.example'), input: edited }, draft.text);
  const stages = h('input', { ...VERBATIM, 'data-id': 'stages', value: draft.stages, placeholder: '1:rest,2:1,3:2,4:3', input: edited });
  const file = h('input', { type: 'file', class: 'visually-hidden', 'data-id': 'file', change: () => importFile(file.files?.[0]) });
  const problem = h('p', { class: 'quiz-problem', role: 'status', 'data-id': 'problem' });
  const shown = h('div', { class: 'quiz-preview', 'data-id': 'preview' });

  /** @param {Reply} reply */
  function show({ board, refusal }) {
    fill(problem, refusal && wordRefusal(refusal));
    fill(shown, board ? preview(board) : []);
    if (board) set(stages, { placeholder: board.stages });
  }

  async function edited() {
    Object.assign(draft, { text: text.value, stages: stages.value });
    const reply = await readDraft();
    show(reply.refusal?.code === 'no_players' ? {} : reply);
  }

  /** @param {File | undefined} chosen */
  async function importFile(chosen) {
    if (!chosen) return;
    if (chosen.size > MAX_SIZE) return show(TOO_LARGE);
    const bytes = new Uint8Array(await chosen.arrayBuffer());
    file.value = ''; // so that the same file, mended, can be chosen again
    const reply = await ask({ do: 'encoding' }, bytes);
    if (reply.refusal) return show(reply);
    text.value = new TextDecoder(reply.encoding).decode(bytes);
    await edited();
  }

  async function submit() {
    const reply = await readDraft();
    if (reply.board) start(reply.board);
    else show(reply);
  }

  const element = page(
    'scoreboard-setup',
    t('home.scoreboard'),
    h('p', { class: 'dim' }, t('quiz.intro')),
    form(
      submit,
      h('label', { class: 'field' }, t('quiz.players'), text),
      h('div', { class: 'quiz-import' }, h('small', { class: 'dim' }, t('quiz.playersHelp')), h('label', { class: 'button small' }, file, icon('upload'), t('quiz.import'))),
      h('label', { class: 'field' }, t('quiz.stages'), stages),
      problem,
      button('start', 'flag', t('quiz.start'), { type: 'submit', class: 'button primary' }),
      shown,
    ),
  );
  set(element, {
    dragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
    drop(/** @type {DragEvent} */ event) {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      void importFile(event.dataTransfer.files[0]);
    },
  });
  if (draft.text) void edited();
  return { element };
}

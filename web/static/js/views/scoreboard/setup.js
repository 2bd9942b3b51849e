// Takes the players and the stages, and shows how the engine reads them.

import { t } from '../../i18n.js';
import { backTo } from '../../router.js';
import { download, fill, h, icon, openDialog, set } from '../../ui.js';
import { form, VERBATIM } from '../fields.js';
import { button, cancelButton, page } from '../page.js';
import { cellsOf, ENCODINGS, MAX_SIZE, readFile, refused } from './importing.js';
import { readRecord, writeRecord } from './local.js';
import { wordDoubt, wordRefusal } from './refusals.js';
import { stored } from './storage.js';
import { ask, replace, seated } from './store.js';

/** @import { Board, Doubt, Reply, Standing } from './types.js' */

const DRAFT_KEY = 'highlow.scoreboard.draft';
const MAX_TABLE_SIZE = 8 * MAX_SIZE; // most of it is markup
const STANDARD_STAGES = '1:rest,2:1,3:2,4:3';

/** It outlives the screen, so that a reload, another language or a next round keeps what was typed. */
const draft = readRecord(DRAFT_KEY, { text: '', stages: '' });

/** @type {{file: File, encoding?: string, doubts?: Doubt[]} | undefined} what the text was read from, until it is edited */
let source;

/** @returns {Promise<Reply>} */
const readDraft = async () => (draft.text.length > MAX_SIZE ? refused('too_large') : ask({ do: 'start', text: draft.text, stages: draft.stages.trim() }));

/** @param {Standing} player */
function seatPreview({ seat, name, note, belong }) {
  const extra = [note, belong].filter(Boolean).join(' · ');
  return h('li', {}, h('kbd', {}, seat), h('bdi', {}, name), extra !== '' && h('small', { class: 'dim' }, h('bdi', {}, extra)));
}

/** @param {Board} board */
function preview(board) {
  const rule = (/** @type {Board['ladder'][0]} */ { correct, misses }) => `${correct}○ ${misses ? `${misses}✕` : t('quiz.restRule')}`;
  return [
    h('ol', { class: 'quiz-ladder' }, board.ladder.map((stage, i) => h('li', {}, h('small', {}, t('quiz.stage', { n: i + 1 })), h('b', {}, rule(stage))))),
    h('p', { class: 'dim' }, t('quiz.seatedCount', { n: board.players.length }), board.asked > 0 && ` · ${t('quiz.askedCount', { n: board.asked })}`),
    h('ol', { class: 'quiz-seats' }, seated(board).map(seatPreview)),
  ];
}

/** @param {Board} board */
function start(board) {
  const begin = () => replace(board).then(() => backTo('/scoreboard'));
  const old = stored().saved;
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
  const text = h('textarea', { ...VERBATIM, type: null, rows: 8, 'data-id': 'roster', placeholder: t('quiz.example'), input: typed, paste }, draft.text);
  const stages = h('input', { ...VERBATIM, 'data-id': 'stages', value: draft.stages, placeholder: STANDARD_STAGES, input: edited });
  const file = h('input', { type: 'file', class: 'visually-hidden', 'data-id': 'file', change: chooseFile });
  const encodings = Object.entries(ENCODINGS).map(([value, label]) => h('option', { value }, label));
  const encoding = h('select', { 'data-id': 'encoding', change: () => source && importFile(source.file, encoding.value) }, encodings);
  const encodingField = h('label', { class: 'field inline', hidden: true }, t('quiz.encoding'), encoding);
  const problem = h('p', { class: 'quiz-problem', role: 'status', 'data-id': 'problem' });
  const doubted = h('div', { class: 'quiz-doubts', role: 'status', 'data-id': 'doubts' });
  const shown = h('div', { class: 'quiz-preview', 'data-id': 'preview' });
  let draftIsKept = true;

  /** @param {Reply} reply */
  function show({ board, refusal, doubts = [] }) {
    const warnings = [...(source?.doubts ?? []), ...doubts].map(wordDoubt).concat(draftIsKept ? [] : t('quiz.draftUnsaved'));
    fill(problem, refusal && wordRefusal(refusal));
    fill(doubted, warnings.map((warning) => h('p', {}, icon('warning'), warning)));
    fill(shown, board ? preview(board) : []);
    set(stages, { placeholder: board && !draft.stages ? board.stages : STANDARD_STAGES });
    set(encodingField, { hidden: !source });
    encoding.value = source?.encoding ?? '';
  }

  async function showDraft() {
    const reply = await readDraft();
    show(reply.refusal?.code === 'no_players' && !source ? {} : reply);
  }

  function edited() {
    Object.assign(draft, { text: text.value, stages: stages.value });
    if (draft.text.length <= MAX_SIZE) draftIsKept = writeRecord(DRAFT_KEY, draft);
    return showDraft();
  }

  function typed() {
    source = undefined;
    void edited();
  }

  /**
   * Score Watcher copies its log as a table alone, which a text field would not take.
   * @param {ClipboardEvent} event
   */
  function paste(event) {
    if (!event.clipboardData || event.clipboardData.getData('text/plain').trim()) return;
    const html = event.clipboardData.getData('text/html');
    if (html.length > MAX_TABLE_SIZE) return show(refused('too_large'));
    const cells = cellsOf(html);
    if (!cells) return;
    event.preventDefault();
    const inLine = /[^\n]/.test(text.value.charAt(text.selectionStart - 1));
    text.setRangeText(inLine ? `\n${cells}` : cells, text.selectionStart, text.selectionEnd, 'end');
    typed();
  }

  function chooseFile() {
    const [chosen] = file.files ?? [];
    if (chosen) void importFile(chosen);
    file.value = ''; // so that the same file, mended, can be chosen again
  }

  /**
   * @param {File} chosen
   * @param {string} [named] its encoding
   */
  async function importFile(chosen, named) {
    const read = await readFile(chosen, named);
    if (read.text === undefined) return show(read);
    source = { file: chosen, encoding: read.encoding, doubts: read.doubts };
    text.value = read.text;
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
      encodingField,
      h('label', { class: 'field' }, t('quiz.stages'), stages),
      problem,
      doubted,
      button('start', 'flag', t('quiz.start'), { type: 'submit', class: 'button primary' }),
      shown,
    ),
  );
  set(element, {
    dragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
    drop(/** @type {DragEvent} */ event) {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      if (event.dataTransfer.files.length > 1) show(refused('many_files'));
      else void importFile(event.dataTransfer.files[0]);
    },
  });
  if (draft.text) void showDraft();
  return { element };
}

import { keptPath, openRecordFile } from '../flow/records.js';
import { forgetMatch, keptMatches } from '../game/engine.js';
import { language, translator } from '../i18n.js';
import { announce, download, fill, h, icon, iconButton, openDialog, set } from '../ui.js';
import { formatName } from './fields.js';
import { button, cancelButton, page } from './page.js';

/** @import { Kept } from '../game/types.js' */

const t = translator({
  title: ['Your matches', '対戦履歴'],
  intro: ['Finished matches are kept in this browser, and nowhere else.', '対戦の記録は、お使いのブラウザにのみ保存されます。'],
  empty: ['No matches yet. Play one online, and it will show here.', 'まだ対戦がありません。オンラインで対戦すると、ここに表示されます。'],
  unreadable: ['This browser does not let the page reach its kept matches.', 'このブラウザでは保存した対戦にアクセスできません。'],
  won: ['WIN', '勝ち'],
  lost: ['LOSS', '負け'],
  open: ['NONE', '無効'],
  resigned: ['resigned', '投了'],
  abandoned: ['abandoned', '放棄'],
  cheat: ['cheating', '不正'],
  unfinished: ['unfinished', '未完了'],
  download: ['Download the record against {name}', '{name}との対戦記録を保存'],
  deleteOne: ['Delete the match against {name}', '{name}との対戦を削除'],
  deleteAsk: ['Delete this match?', 'この対戦を削除しますか？'],
  deleteHelp: ['Its record goes with it, unless you have downloaded it.', 'ダウンロードしていない記録は元に戻せません。'],
  delete: ['Delete', '削除'],
  deleted: ['Deleted.', '削除しました。'],
  file: ['Open a record file', '記録ファイルを開く'],
  fileHelp: ['Choose or drop a .hlr file to verify and replay it.', '.hlr ファイルを選ぶかドロップすると、検証して再生します。'],
});

/** @param {() => void} confirmed */
function confirmDeletion(confirmed) {
  openDialog(t('deleteAsk'), (close) => {
    const click = () => {
      close();
      confirmed();
    };
    return [
      h('h2', {}, t('deleteAsk')),
      h('p', { class: 'dim' }, t('deleteHelp')),
      h('div', { class: 'row' }, cancelButton(close), button('confirm', 'trash', t('delete'), { class: 'button primary danger', click })),
    ];
  });
}

/**
 * @param {Kept} kept
 * @param {(id: string) => void} forget
 */
function matchRow({ id, ended, seat, players, result, record }, forget) {
  const { name, bot } = players[1 - seat];
  const outcome = result.winner < 0 ? 'open' : result.winner === seat ? 'won' : 'lost';
  const score = result.stages ?? result.sets;
  const when = new Date(ended).toLocaleString(language(), { dateStyle: 'short', timeStyle: 'short' });
  const details = [formatName(result.stages ? 'z' : 'sets'), when, result.reason !== 'played' && t(result.reason)];
  return h(
    'li',
    { 'data-outcome': outcome },
    h(
      'a',
      { href: `#${keptPath(id)}`, 'data-id': 'review' },
      h('span', { class: 'outcome' }, h('small', {}, t(outcome)), h('b', {}, `${score[seat]}–${score[1 - seat]}`)),
      h('span', { class: 'rival' }, h('bdi', { class: 'name' }, name), bot && h('span', { class: 'badge' }, 'BOT')),
      h('small', { class: 'dim' }, details.filter(Boolean).join(' · ')),
    ),
    iconButton('download', t('download', { name }), { 'data-id': 'download', click: () => download(`highlow-${id.slice(0, 12)}-seat${seat}.hlr`, record) }),
    iconButton('trash', t('deleteOne', { name }), { 'data-id': 'delete', click: () => confirmDeletion(() => forget(id)) }),
  );
}

export function matchesScreen() {
  const list = h('div', { tabindex: -1, 'data-id': 'kept' });
  const note = (/** @type {'empty' | 'unreadable'} */ key) => fill(list, h('p', { class: 'panel empty' }, icon('history'), t(key)));

  async function show() {
    const kept = (await keptMatches()).sort((a, b) => b.ended - a.ended);
    if (kept.length) fill(list, h('ul', { class: 'kept' }, kept.map((match) => matchRow(match, forget))));
    else note('empty');
  }

  /** @param {string} id */
  async function forget(id) {
    try {
      await forgetMatch(id);
      await show();
      announce(t('deleted'));
    } catch {
      note('unreadable');
    }
    list.focus({ preventScroll: true });
  }

  const open = (/** @type {FileList | null | undefined} */ files) => files?.length && openRecordFile(files[0]);
  const file = h('input', { type: 'file', class: 'visually-hidden', 'data-id': 'file', change: () => open(file.files) });
  const zone = h('label', { class: 'drop-zone' }, file, icon('upload'), h('b', {}, t('file')), h('small', { class: 'dim' }, t('fileHelp')));
  const element = page('matches', t('title'), h('p', { class: 'dim' }, t('intro')), zone, list);

  // The whole screen takes the drop, since a near miss would leave the page for the file.
  set(element, {
    dragover(/** @type {DragEvent} */ event) {
      event.preventDefault();
      set(zone, { 'data-over': true });
    },
    dragleave: () => set(zone, { 'data-over': false }),
    drop(/** @type {DragEvent} */ event) {
      event.preventDefault();
      set(zone, { 'data-over': false });
      open(event.dataTransfer?.files);
    },
  });
  show().catch(() => note('unreadable'));
  return { element };
}

import { translator } from '../i18n.js';
import { h, icon } from '../ui.js';
import { button, interlude } from './page.js';

/** @import { Failure } from '../game/types.js' */

/** @typedef {[en: string, ja: string]} Words */

/** @type {Record<string, {what: Words, next: Words, remedy?: 'retry' | 'reload' | 'move'}>} */
const FAILURES = {
  no_room: {
    what: ['That room is not open', 'ルームが見つかりません'],
    next: ['Check the code, or ask your friend to open the room again.', 'コードを確認するか、相手にルームを作り直してもらってください。'],
    remedy: 'retry',
  },
  room_full: {
    what: ['That room already has two players', 'このルームは満員です'],
    next: ['Ask for a new invitation, or open a room of your own.', '新しい招待をもらうか、自分でルームを作ってください。'],
  },
  bad_room: {
    what: ['That is not a room code', 'ルームコードが正しくありません'],
    next: ['A code is 4 to 16 letters and digits. Check it, or paste the whole link.', 'コードは4〜16文字の英数字です。入力を確認するか、リンク全体を貼り付けてください。'],
  },
  bad_ticket: {
    what: ['This match can no longer be resumed', 'この対戦は再開できません'],
    next: ['The server does not know it any more. Start a new one.', 'サーバーに対戦の情報が残っていません。新しい対戦を始めてください。'],
  },
  replaced: {
    what: ['The match has moved to another window', '対戦は別のウィンドウに移りました'],
    next: ['Carry on there. You can close this one.', 'そちらで続けてください。この画面は閉じてかまいません。'],
  },
  busy: {
    what: ['Another tab is already playing', '別のタブで対戦中です'],
    next: ['Carry on there, or close that tab and try again.', 'そのタブで続けるか、タブを閉じてからやり直してください。'],
    remedy: 'retry',
  },
  elsewhere: {
    what: ['Your match is open in another tab', '別のタブで対戦が進行中です'],
    next: ['Carry on there, or move it to this one.', 'そのタブで続けるか、このタブに対戦を移してください。'],
    remedy: 'move',
  },
  server_full: {
    what: ['The server is full', 'サーバーが満員です'],
    next: ['Try again in a minute. Practice works meanwhile.', '少し待ってからやり直してください。練習はそのまま遊べます。'],
    remedy: 'retry',
  },
  address_full: {
    what: ['Too many players are connected from your network', 'このネットワークからの接続が多すぎます'],
    next: ['Try again in a minute, or ask whoever runs the server to allow more.', '少し待ってからやり直すか、サーバーの管理者に上限の引き上げを頼んでください。'],
    remedy: 'retry',
  },
  no_hello: {
    what: ['The connection took too long', '接続に時間がかかりすぎました'],
    next: ['Check your connection and try again.', '通信環境を確認してやり直してください。'],
    remedy: 'retry',
  },
  too_fast: {
    what: ['Too many tries in a short time', '接続の回数が多すぎます'],
    next: ['Wait a minute, then try again.', '1分ほど待ってからやり直してください。'],
    remedy: 'retry',
  },
  too_slow: {
    what: ['The connection could not keep up', '通信が追いつきませんでした'],
    next: ['Check your connection and try again.', '通信環境を確認してやり直してください。'],
    remedy: 'retry',
  },
  shutting_down: {
    what: ['The server is shutting down', 'サーバーはまもなく停止します'],
    next: ['It may only be restarting. Try again in a moment.', '再起動中かもしれません。少し待ってからやり直してください。'],
    remedy: 'retry',
  },
  no_server: {
    what: ['The server cannot be reached', 'サーバーに接続できません'],
    next: ['Check your connection and try again. Practice works without it.', '通信環境を確認してやり直してください。練習は接続なしでも遊べます。'],
    remedy: 'retry',
  },
  incompatible: {
    what: ['You and your opponent run different versions', '相手とバージョンが異なります'],
    next: ['Both of you should reload or update, then meet again.', 'おたがいに再読み込みか更新をしてから、もう一度対戦してください。'],
    remedy: 'reload',
  },
  storage: {
    what: ['The browser would not save the match', '対戦をブラウザに保存できません'],
    next: ['Allow this site to store data, or free some space, and try again.', 'このサイトのデータ保存を許可するか、空き容量を増やしてやり直してください。'],
    remedy: 'retry',
  },
  engine: {
    what: ['The game could not be run', 'ゲームを実行できませんでした'],
    next: ['Reload the page. If that does not help, try an up-to-date browser.', 'ページを再読み込みしてください。直らない場合は最新のブラウザでお試しください。'],
    remedy: 'reload',
  },
  not_record: {
    what: ['That file is not a match record', 'このファイルは対戦記録ではありません'],
    next: ['Choose a file that ends in .hlr.', '拡張子が.hlrのファイルを選んでください。'],
  },
  file_too_large: {
    what: ['That file is too large to be a match record', '対戦記録にしてはファイルが大きすぎます'],
    next: ['Choose a file that ends in .hlr, of 1 MiB at most.', '1 MiB以下の.hlrファイルを選んでください。'],
  },
  not_kept: {
    what: ['That match is not kept in this browser', 'この対戦はこのブラウザに保存されていません'],
    next: ['If you have its record file, open that in Your matches.', '記録ファイルがあれば、「対戦履歴」から開けます。'],
  },
  unknown: {
    what: ['Something went wrong', '問題が発生しました'],
    next: ['Try again. If it keeps happening, reload the page.', 'やり直してください。続く場合はページを再読み込みしてください。'],
    remedy: 'retry',
  },
};

const t = translator({
  retry: ['Try again', 'やり直す'],
  reload: ['Reload', '再読み込み'],
  move: ['Play here', 'ここで続ける'],
  back: ['Go back', '戻る'],
  details: ['Details', '詳細'],
});

/**
 * @param {unknown} error whatever was thrown
 * @returns {Failure}
 */
export function failureOf(error) {
  const { code, message } = Object(error);
  return { code: typeof code === 'string' ? code : 'unknown', message: String(message ?? error) };
}

/**
 * @param {Failure} failure
 * @param {{back: () => void, retry?: () => void, move?: () => void}} actions
 */
export function failureScreen({ code, message }, { back, retry, move }) {
  const { what, next, remedy } = Object.hasOwn(FAILURES, code) ? FAILURES[code] : FAILURES.unknown;
  const word = translator({ what, next });
  const cure = remedy && { retry, move, reload: () => location.reload() }[remedy];
  const element = interlude(
    'failure',
    back,
    h('span', { class: 'emblem bad' }, icon('warning')),
    h('h1', {}, word('what')),
    h('p', { class: 'dim' }, word('next')),
    h(
      'div',
      { class: 'row' },
      button('leave', 'back', t('back'), { class: cure ? 'button' : 'button primary', click: back }),
      cure && button(remedy, 'again', t(remedy), { class: 'button primary', click: cure }),
    ),
    !!message && h('details', { class: 'details' }, h('summary', {}, t('details')), h('p', { lang: 'en' }, `${code}: ${message}`)),
  );
  element.dataset.code = code;
  return { element };
}

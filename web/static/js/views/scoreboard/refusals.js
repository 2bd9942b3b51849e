// Words for the codes of internal/quiz, and the page's own.

import { translator } from '../../i18n.js';

/** @type {Record<string, [en: string, ja: string]>} */
const CAUSES = {
  resting: ['{subject} is resting, and cannot answer.', '{subject}は1回休みのため解答できません。'],
  out: ['{subject} is out, and cannot answer.', '{subject}は失格中のため解答できません。'],
  won: ['{subject} has won, and cannot answer.', '{subject}は勝ち抜けているため解答できません。'],
  unknown_player: ['“{subject}” is not among the players.', '「{subject}」はプレイヤーにいません。'],
  unknown_result: ['“{subject}” is not correct, wrong or through.', '結果「{subject}」を読めません。correct、wrong、throughのどれかにしてください。'],
  no_result: ['The result is missing.', '結果が空欄です。'],
  no_player: ['An answer needs a player.', '解答したプレイヤーが空欄です。'],
  named_through: ['A through has no player, but this names “{subject}”.', 'スルーにプレイヤー「{subject}」が書かれています。'],
  empty_name: ['The name is empty.', '名前が空欄です。'],
  repeated_name: ['The name “{subject}” is taken.', '名前「{subject}」が重複しています。'],
  control: ['A name holds a control character.', '名前に制御文字が含まれています。'],
  garbled: ['The text is garbled. Save the file as “CSV UTF-8”.', '文字化けしています。「CSV UTF-8」で保存し直してください。'],
  long_text: ['A name or a note may have {subject} characters.', '名前やメモは{subject}文字までです。'],
  many_players: ['The board holds {subject} players.', 'プレイヤーは{subject}人までです。'],
  many_questions: ['The board holds {subject} questions.', '問題は{subject}問までです。'],
  no_header: ['A log needs the header “player,result”.', 'ログには見出し行「player,result」が必要です。'],
  no_players: ['Enter at least one player.', 'プレイヤーを1人以上入力してください。'],
  malformed: ['Malformed {subject}.', '形式が正しくありません（{subject}）。'],
  numbering: ['Question {subject} should be here. Copy the whole log.', '{subject}問目がありません。ログ全体をコピーしてください。'],
  bad_stages: ['Write the stages like 1:rest,2:1: up to 20, with numbers from 1 to 99.', 'ステージは1:rest,2:1のように半角で書きます（20個まで、数は1〜99）。'],
  workbook: ['This is a workbook. Save it as CSV, or paste its cells.', 'ブック形式は読めません。CSVで保存するか、セルを貼り付けてください。'],
  newer: ['A newer highlow saved this scoreboard.', '新しいバージョンのhighlowで保存されたデータです。'],
  too_large: ['That is more than 1 MiB.', '1 MiBを超えています。'],
  engine: ['Reload the page: {subject}', 'ページを再読み込みしてください：{subject}'],
};

const t = translator({ row: ['Row {row}: ', '{row}行目：'] });
const cause = translator(CAUSES);

/** @param {import('./store.js').Refusal} refusal */
export function wordRefusal({ code, subject, row }) {
  return (row ? t('row', { row }) : '') + cause(code in CAUSES ? code : 'engine', { subject });
}

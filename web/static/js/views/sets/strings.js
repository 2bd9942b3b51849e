import { translator } from '../../i18n.js';

export const t = translator({
  progress: ['Set {set} · Deck {deck}/{decks}', 'セット{set} · デッキ {deck}/{decks}'],
  setOnly: ['Set {set}', 'セット{set}'],
  pot: ['Pot', 'ポット'],
  score: ['{score} of {goal} points', '{goal}点中{score}点'],
  setsWon: ['{won} of {needed} sets', '{needed}セット中{won}セット'],
  bank: ['bank {pot}', '{pot}点を確保'],
  cannotFold: ['locked', '不可'],
  noPot: ['no pot', 'ポットなし'],
  situation: ['Your turn. Base {base}, pot {pot}.', 'あなたの番です。ベース{base}、ポット{pot}。'],
  usedOne: ['One item per turn.', 'アイテムは1ターンに1つまでです。'],

  bust: ['BUST', 'バスト'],
  shielded: ['BLOCKED', 'ブロック'],
  banked: ['+{points} SAFE', '+{points} 確保'],
  youWinSet: ['You take set {set}', 'セット{set}を獲得'],
  theyWinSet: ['{name} takes set {set}', '{name}がセット{set}を獲得'],
  level: ['Level, so the tie-break decides', '同点のため規定により決着'],

  readyTitle: ['Ready for set {set}?', 'セット{set}の準備はいいですか？'],
  firstTo: ['First to {sets} sets', '{sets}セット先取'],
  oneSet: ['One set', '1セット勝負'],
  youOpen: ['You open this set', 'あなたが先攻'],
  theyOpen: ['{name} opens this set', '{name}が先攻'],
  pickHelp: ['You take turns until each holds three.', '3つずつになるまで交互に選びます。'],
  inDeck: ['Set {set}, deck {deck}', '第{set}セット 第{deck}デッキ'],
  inDraft: ['Set {set}, draft', '第{set}セット ドラフト'],
});

// What the check of a record found.

import { translator } from '../../i18n.js';
import { h, icon } from '../../ui.js';

/** @import { Report } from '../../game/types.js' */

const t = translator({
  valid: ['Verified', '検証済み'],
  validText: ['Every signature and shuffle checks out.', '署名とシャッフルはすべて正当です。'],
  unfinished: ['Unfinished', '未完了'],
  unfinishedText: ['The record is sound, but stops before the match ends.', '記録は正当ですが、対戦の途中で終わっています。'],
  cheat: ['Cheating', '不正あり'],
  cheatText: ['The record proves that {name} broke the protocol.', '{name}の不正が記録から証明されました。'],
  corrupt: ['Damaged', '破損'],
  corruptText: ['This record was damaged or altered, and proves nothing.', 'この記録は破損または改ざんされており、証拠になりません。'],
  practice: ['Practice', '練習'],
  practiceText: ['A practice match has no record to verify.', '練習には検証する記録がありません。'],
  won: ['{name} won {score}', '{name}の勝ち（{score}）'],
  wonZ: ['{name} won the Z match, stage {score}', '{name}の勝ち（Zマッチ、ステージ {score}）'],
  wonResigned: ['{name} won by resignation', '{name}の勝ち（投了）'],
  wonOtherwise: ['{name} won', '{name}の勝ち'],
});

const LOOKS = {
  valid: ['good', 'shield'],
  unfinished: ['', 'clock'],
  cheat: ['bad', 'warning'],
  corrupt: ['bad', 'warning'],
  practice: ['', 'bot'],
};

/** @param {Report} report */
export function verdictBadge({ verdict }) {
  const [tone, iconName] = LOOKS[verdict];
  return h('span', { class: `badge ${tone}`, 'data-id': 'verdict', 'data-verdict': verdict }, icon(iconName), t(verdict));
}

/** @param {Report} report */
function outcomeOf({ winner, players, reason, sets, stages }) {
  const score = stages ?? sets;
  const values = { name: players[winner].name, score: `${score[winner]}–${score[1 - winner]}` };
  if (reason === 'played') return t(stages ? 'wonZ' : 'won', values);
  return t(reason === 'resigned' ? 'wonResigned' : 'wonOtherwise', values);
}

/** @param {Report} report */
export function verdictText(report) {
  const { verdict, violation, players, winner, detail } = report;
  const faulty = verdict === 'cheat' || verdict === 'corrupt';
  return h(
    'div',
    { class: 'verdict' },
    verdict !== 'corrupt' && winner >= 0 && h('h2', {}, outcomeOf(report)),
    h('p', { class: 'dim' }, t(`${verdict}Text`, { name: players?.[violation?.seat ?? 1 - winner]?.name ?? '' })),
    faulty && !!detail && h('p', { class: 'violation', lang: 'en' }, detail),
  );
}

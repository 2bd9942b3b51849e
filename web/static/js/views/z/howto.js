// The Z match's part of How to play.

import { startPractice, usualLevel } from '../../flow/practice.js';
import { translator } from '../../i18n.js';
import { h, icon } from '../../ui.js';
import { button } from '../page.js';
import { marks, stairs } from './marks.js';

/** @import { Catalog } from '../../game/types.js' */
/** @import { Child } from '../../ui.js' */

const t = translator({
  title: ['The Z match', 'Zマッチ'],
  intro: [
    'A second format, from competitive quiz. There is no pot: each card is a question, and the first to stage {stages} wins. Items are drafted every three decks.',
    '競技クイズ生まれのもう1つの形式。ポットはなく、カード1枚が1問。先にステージ{stages}に着けば勝ちです。アイテムは3デッキごとにドラフトします。',
  ],
  practise: ['Practise a Z match', 'Zマッチを練習する'],
  climb: ['Climb the stages', 'ステージを上がる'],
  climbText: [
    'Stage 1 takes one right call, stage 2 two, and so on. On stage 1 a wrong call makes you rest for a question; higher up, one, two or three put you out.',
    'ステージ1は1問、ステージ2は2問…と正解するとクリア。誤答はステージ1なら1回休み、その先は1回・2回・3回で失格です。',
  ],
  reset: ['A clear resets both', 'クリアで両者リセット'],
  resetText: [
    'All counts go to zero and whoever was out is back. Stages are kept. If both are out, both return. After {decks} decks the higher stage wins.',
    'どちらかがクリアすると両者のカウントが0になり、失格の人も復活します。両者失格なら両者復活。{decks}デッキで決まらなければステージの高い方の勝ちです。',
  ],
  push: ['Call, or push', '答えるか、回すか'],
  pushText: [
    'First refusal alternates, and a new deck gives it to whoever is behind. Its holder calls, or says PUSH to make the rival call. If neither may answer, the card is simply turned: a through.',
    '優先権は1問ごとに交代し、新しいデッキは負けている側から。優先権を持つ側は自分で答えるか、PUSHで相手に答えさせます。どちらも答えられない問題はスルーです。',
  ],
  rest: ['rest', '休み'],
});

/** @param {Catalog} catalog */
export function zSection(catalog) {
  const counts = { stages: catalog.stages.length + 1, decks: catalog.decks_per_race };
  const practise = () => startPractice('/howto/table', { level: usualLevel(catalog), settings: { format: 'z' } });
  /**
   * @param {'climb' | 'reset' | 'push'} id
   * @param {...(Child | Child[])} picture
   */
  const rule = (id, ...picture) =>
    h('li', { class: 'panel' }, h('div', { class: 'picture', 'aria-hidden': true }, ...picture), h('h3', {}, t(id)), h('p', {}, t(`${id}Text`, counts)));
  const goals = catalog.stages.map(({ correct, misses }, i) =>
    h('span', { class: 'stage-goal' }, h('b', {}, i + 1), marks('right', correct), misses ? marks('wrong', misses) : h('small', {}, t('rest'))),
  );
  return h(
    'section',
    { class: 'z-rules', 'data-id': 'z-rules' },
    h('h2', {}, t('title')),
    h('div', { class: 'panel lesson' }, h('div', {}, h('p', { class: 'dim' }, t('intro', counts))), button('practise-z', 'bot', t('practise'), { click: practise })),
    h(
      'ol',
      { class: 'rules' },
      rule('climb', goals),
      rule('reset', h('span', { class: 'stairs me' }, stairs(3, counts.stages)), h('span', { class: 'reset-line' }, h('s', {}, marks('right', 2), marks('wrong', 1)))),
      rule('push', h('span', { class: 'sign', 'data-sign': 'push' }, icon('push'), 'PUSH')),
    ),
  );
}

import { card, itemFace } from '../cards.js';
import { startPractice } from '../flow/practice.js';
import { translator } from '../i18n.js';
import { h, icon } from '../ui.js';
import { button, page } from './page.js';
import { zSection } from './z/howto.js';

/** @import { Catalog } from '../game/types.js' */
/** @import { Child } from '../ui.js' */

const t = translator({
  title: ['How to play', '遊び方'],
  learn: ['Learn at the table', 'まずは遊んでみよう'],
  learnHelp: ['One guided deck, a move at a time. It takes about a minute.', 'ガイドに沿って1デッキを体験します。1分ほどで終わります。'],
  guided: ['Play the guided deck', 'ガイドつきで始める'],
  rules: ['The rules', 'ルール'],
  call: ['Call the next card', '次のカードを当てる'],
  callText: [
    'The last card turned is the base. Is the next one HIGH or LOW? A right call adds a point to the pot, and you go on.',
    '最後にめくったカードがベース。次はそれよりHIGHかLOWか。当たるたびにポットが1点増え、手番が続きます。',
  ],
  fold: ['Fold to keep it', '降りて確保する'],
  foldText: ['FOLD adds the pot to your score and ends your turn. An empty pot cannot be folded.', 'FOLDするとポットが自分の得点になり、手番が終わります。ポットが空のときはできません。'],
  bust: ['Miss, and you bust', '外せばバスト'],
  bustText: ['One wrong call hands the whole pot to your opponent, and the turn with it.', '一度でも外すと、ポットはすべて相手の得点になり、手番も相手に移ります。'],
  count: ['Count the cards', 'カードを数える'],
  countText: [
    'There is one each of 1 to 10. Seven form the deck, and three hide in the Void. Call the last card right, and you bank the pot.',
    'カードは1〜10が1枚ずつ。7枚が山札になり、3枚はヴォイドに伏せられます。最後の1枚を当てれば、ポットはそのまま得点です。',
  ],
  win: ['Race to {points}', '{points}点を先に取る'],
  winText: [
    '{points} points take the set, or else the lead after {decks} decks. A tie goes to whoever did not open it (with alternating picks, who did). Two sets win the match.',
    '{points}点先取でセット獲得。{decks}デッキで決まらなければ得点の高い方、同点なら後攻（交互ドラフトでは先攻）の勝ちです。2セット先取で勝利。',
  ],
  draft: ['Draft your items', 'アイテムをドラフト'],
  draftText: [
    'Before each set, you each get three of six items. Both hands are public. Use one a turn; each works once.',
    '各セットの前に、6つのアイテムを3つずつ取り合います。手持ちは公開。1ターンに1つ使え、使うとなくなります。',
  ],
  pot: ['Pot', 'ポット'],
  you: ['You', 'あなた'],
  them: ['Rival', '相手'],
  void: ['Void', 'ヴォイド'],
  deck: ['Deck', '山札'],
  items: ['The items', 'アイテム'],
  intel: ['intel', '情報'],
  mod: ['mod', '改変'],
  guard: ['guard', '防御'],
  attack: ['attack', '攻撃'],
  keys: ['Keys', 'キー操作'],
  keyItems: ['Items', 'アイテム'],
  keyUndo: ['Undo, in practice', '待った（練習のみ）'],
});

const KINDS = /** @type {const} */ (['intel', 'mod', 'guard', 'attack']);

/**
 * @param {string} move
 * @param {string} iconName
 */
const moveSign = (move, iconName) => h('span', { class: 'sign', 'data-sign': move }, icon(iconName), move.toUpperCase());

/**
 * @param {'pot' | 'you' | 'them'} whose
 * @param {string | number} points
 */
const tally = (whose, points) => h('span', { class: 'tally', 'data-whose': whose }, h('b', {}, points), h('span', { class: 'label' }, t(whose)));

/**
 * @param {'deck' | 'void'} zone
 * @param {number[]} values
 */
const pile = (zone, values) => h('span', { class: 'pile' }, h('span', {}, values.map((value) => card(value))), h('span', { class: 'label' }, t(zone)));

/** @param {Catalog} catalog */
function rules(catalog) {
  const counts = { points: catalog.points_per_set, decks: catalog.decks_per_set };
  const samples = Object.entries(catalog.items).filter(([, { kind }], i, all) => all.findIndex(([, item]) => item.kind === kind) === i);
  /**
   * @param {'call' | 'fold' | 'bust' | 'count' | 'win' | 'draft'} id
   * @param {...(Child | Child[])} picture
   */
  const rule = (id, ...picture) =>
    h('li', { class: 'panel' }, h('div', { class: 'picture', 'aria-hidden': true }, ...picture), h('h3', {}, t(id, counts)), h('p', {}, t(`${id}Text`, counts)));
  const segments = Array.from({ length: counts.points }, () => h('i', { class: 'scored' }));
  return h(
    'ol',
    { class: 'rules' },
    rule('call', card(5), moveSign('high', 'high'), card(8), tally('pot', '+1')),
    rule('fold', tally('pot', 2), moveSign('fold', 'shield'), tally('you', '+2')),
    rule('bust', card(6), moveSign('high', 'high'), card(1), tally('them', '+2')),
    rule('count', pile('deck', [0, 0, 0, 0, 0, 0, 5]), pile('void', [0, 0, 0])),
    rule('win', h('span', { class: 'segments me' }, segments), tally('you', counts.points)),
    rule('draft', samples.slice(0, 3).map(([id, { kind }]) => h('span', { class: 'item', 'data-kind': kind }, itemFace(catalog, id).slice(0, 2)))),
  );
}

/** @param {Catalog} catalog */
function items(catalog) {
  const entries = Object.entries(catalog.items).map(([id, { kind }]) => {
    const known = KINDS.find((candidate) => candidate === kind);
    return h('li', { class: 'item', 'data-item': id, 'data-kind': kind }, itemFace(catalog, id), h('span', { class: 'label' }, known ? t(known) : kind));
  });
  return h('ul', { class: 'item-list' }, entries);
}

function keys() {
  const shortcuts = [['H', 'HIGH'], ['L', 'LOW'], ['F', 'FOLD'], ['P', 'PUSH'], ['1–3', t('keyItems')], ['U', t('keyUndo')]];
  return h('section', { class: 'keys' }, h('h2', {}, t('keys')), h('ul', { class: 'row' }, shortcuts.map(([key, what]) => h('li', {}, h('kbd', {}, key), ` ${what}`))));
}

/** @param {Catalog} catalog */
export function howtoScreen(catalog) {
  const guide = () => startPractice('/howto/table', { level: catalog.levels[0], guided: true });
  const element = page(
    'howto',
    t('title'),
    h(
      'section',
      { class: 'panel lesson' },
      h('div', {}, h('h2', {}, t('learn')), h('p', { class: 'dim' }, t('learnHelp'))),
      button('guided', 'next', t('guided'), { class: 'button primary', click: guide }),
    ),
    h('section', {}, h('h2', {}, t('rules')), rules(catalog)),
    h('section', {}, h('h2', {}, t('items')), items(catalog)),
    zSection(catalog),
    keys(),
  );
  return { element };
}

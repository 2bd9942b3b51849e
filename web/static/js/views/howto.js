import { card, itemFace } from '../cards.js';
import { startPractice } from '../flow/practice.js';
import { t, tIfKnown } from '../i18n.js';
import { h } from '../ui.js';
import { button, page } from './page.js';
import { moveSign, ruleCard } from './rule-card.js';
import { zSection } from './z/howto.js';

/** @import { Catalog } from '../game/types.js' */

/**
 * @param {'pot' | 'you' | 'them'} whose
 * @param {string | number} points
 */
const tally = (whose, points) => h('span', { class: 'tally', 'data-whose': whose }, h('b', {}, points), h('span', { class: 'label' }, t(whose === 'pot' ? 'sets.pot' : whose === 'you' ? 'howto.you' : 'howto.them')));

/**
 * @param {'deck' | 'void'} zone
 * @param {number[]} values
 */
const pile = (zone, values) => h('span', { class: 'pile' }, h('span', {}, values.map((value) => card(value))), h('span', { class: 'label' }, t(zone === 'deck' ? 'table.deck' : 'table.void')));

/** @param {Catalog} catalog */
function rules(catalog) {
  const counts = { points: catalog.points_per_set, decks: catalog.decks_per_set };
  const samples = Object.entries(catalog.items).filter(([, { kind }], i, all) => all.findIndex(([, item]) => item.kind === kind) === i);
  const segments = Array.from({ length: counts.points }, () => h('i', { class: 'scored' }));
  return h(
    'ol',
    { class: 'rules' },
    ruleCard('call', counts, card(5), moveSign('high', 'high'), card(8), tally('pot', '+1')),
    ruleCard('fold', counts, tally('pot', 2), moveSign('fold', 'shield'), tally('you', '+2')),
    ruleCard('bust', counts, card(6), moveSign('high', 'high'), card(1), tally('them', '+2')),
    ruleCard('count', counts, pile('deck', [0, 0, 0, 0, 0, 0, 5]), pile('void', [0, 0, 0])),
    ruleCard('win', counts, h('span', { class: 'segments me' }, segments), tally('you', counts.points)),
    ruleCard('draft', counts, samples.slice(0, 3).map(([id, { kind }]) => h('span', { class: 'item', 'data-kind': kind }, itemFace(catalog, id).slice(0, 2)))),
  );
}

/** @param {Catalog} catalog */
function items(catalog) {
  const entries = Object.entries(catalog.items).map(([id, { kind }]) =>
    h('li', { class: 'item', 'data-item': id, 'data-kind': kind }, itemFace(catalog, id), h('span', { class: 'label' }, tIfKnown(`howto.kind.${kind}`) ?? kind)),
  );
  return h('ul', { class: 'item-list' }, entries);
}

function keys() {
  const shortcuts = [['H', 'HIGH'], ['L', 'LOW'], ['F', 'FOLD'], ['P', 'PUSH'], ['1–3', t('howto.keyItems')], ['U', t('howto.keyUndo')], ['A', t('drill.hint')]];
  return h('section', { class: 'keys' }, h('h2', {}, t('common.keys')), h('ul', { class: 'row' }, shortcuts.map(([key, what]) => h('li', {}, h('kbd', {}, key), ` ${what}`))));
}

/** @param {Catalog} catalog */
export function howtoScreen(catalog) {
  const guide = () => startPractice('/howto/table', { level: catalog.levels[0], guided: true });
  const element = page(
    'howto',
    t('home.howto'),
    h(
      'section',
      { class: 'panel lesson' },
      h('div', {}, h('h2', {}, t('howto.learn')), h('p', { class: 'dim' }, t('howto.learnHelp'))),
      button('guided', 'next', t('howto.guided'), { class: 'button primary', click: guide }),
    ),
    h('section', {}, h('h2', {}, t('howto.rules')), rules(catalog)),
    h('section', {}, h('h2', {}, t('howto.items')), items(catalog)),
    zSection(catalog),
    keys(),
  );
  return { element };
}

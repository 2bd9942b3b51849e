// The Z match's part of How to play.

import { startPractice, usualLevel } from '../../flow/practice.js';
import { t } from '../../i18n.js';
import { h } from '../../ui.js';
import { button } from '../page.js';
import { moveSign, ruleCard } from '../rule-card.js';
import { marks, stairs } from './marks.js';

/** @import { Catalog } from '../../game/types.js' */

/** @param {Catalog} catalog */
export function zSection(catalog) {
  const counts = { stages: catalog.stages.length + 1, decks: catalog.decks_per_z };
  const practise = () => startPractice('/howto/table', { level: usualLevel(catalog), settings: { format: 'z' } });
  const goals = catalog.stages.map(({ correct, misses }, i) =>
    h('span', { class: 'stage-goal' }, h('b', {}, i + 1), marks('right', correct), misses ? marks('wrong', misses) : h('small', {}, t('howto.z.rest'))),
  );
  return h(
    'section',
    { class: 'z-rules', 'data-id': 'z-rules' },
    h('h2', {}, t('howto.z.title')),
    h('div', { class: 'panel lesson' }, h('div', {}, h('p', { class: 'dim' }, t('howto.z.intro', counts))), button('practise-z', 'bot', t('howto.z.practise'), { click: practise })),
    h(
      'ol',
      { class: 'rules' },
      ruleCard('climb', counts, goals),
      ruleCard('reset', counts, h('span', { class: 'stairs me' }, stairs(3, counts.stages)), h('span', { class: 'reset-line' }, h('s', {}, marks('right', 2), marks('wrong', 1)))),
      ruleCard('push', counts, moveSign('push', 'push')),
    ),
  );
}

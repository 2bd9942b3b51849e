// The standard match: pots, points and sets.

import { t } from '../../i18n.js';
import { h } from '../../ui.js';
import { scenes } from './scenes.js';
import { createPot, createScore, setPips } from './score.js';

/** @type {import('../formats.js').Format} */
export const sets = {
  decline: {
    kind: 'fold',
    key: 'f',
    icon: 'shield',
    caption({ legal, pot }) {
      const barred = legal.length > 1 && !legal.some((action) => action.kind === 'fold');
      return !pot ? t('sets.noPot') : barred ? t('table.locked') : t('sets.bank', { pot });
    },
  },
  createStanding: createScore,
  createStake: createPot,
  playerMark: setPips,
  readyMark: setPips,
  scenes,
  progress: ({ set_number: set, deck_number: deck }, catalog) => t(deck ? 'sets.progress' : 'sets.set', { set: set || 1, deck, decks: catalog.decks_per_set }),
  status: () => '',
  situation: ({ pivot, pot }) => t('sets.situation', { base: pivot, pot }),
  itemLimit: () => t('sets.itemLimit'),
  readyTitle: (view) => t('sets.readyTitle', { set: view.set_number + 1 }),
  goal: (settings) => (settings.sets === 1 ? t('sets.oneSet') : t('sets.firstTo', { sets: settings.sets })),
  draftHeading: (view, name) => `${t('sets.set', { set: view.set_number })} · ${t(name ? 'sets.theyOpen' : 'sets.youOpen', { name })}`,
  pickHelp: () => t('sets.pickHelp'),
  final: (view, seat) => [h('b', {}, view.sets[seat])],
  chapter: (view) => view.set_number || 1,
  hasSets: true,
};

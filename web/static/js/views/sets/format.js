// The standard match: pots, points and sets.

import { h } from '../../ui.js';
import { scenes } from './scenes.js';
import { createPot, createScore, setPips } from './score.js';
import { t } from './strings.js';

/** @type {import('../formats.js').Format} */
export const sets = {
  decline: {
    kind: 'fold',
    key: 'f',
    icon: 'shield',
    caption({ legal, pot }) {
      const barred = legal.length > 1 && !legal.some((action) => action.kind === 'fold');
      return !pot ? t('noPot') : barred ? t('cannotFold') : t('bank', { pot });
    },
  },
  createStanding: createScore,
  createStake: createPot,
  playerMark: setPips,
  readyMark: setPips,
  scenes,
  progress: ({ set_number: set, deck_number: deck }, catalog) => t(deck ? 'progress' : 'setOnly', { set: set || 1, deck, decks: catalog.decks_per_set }),
  status: () => '',
  situation: ({ pivot, pot }) => t('situation', { base: pivot, pot }),
  itemLimit: () => t('usedOne'),
  readyTitle: (view) => t('readyTitle', { set: view.set_number + 1 }),
  goal: (settings) => (settings.sets === 1 ? t('oneSet') : t('firstTo', { sets: settings.sets })),
  draftHeading: (view, name) => `${t('setOnly', { set: view.set_number })} · ${t(view.set_opener === view.seat ? 'youOpen' : 'theyOpen', { name })}`,
  pickHelp: () => t('pickHelp'),
  final: (view, seat) => [h('b', {}, view.sets[seat])],
  tieBreak: () => '',
  chapter: (view) => view.set_number || 1,
  placeOf: ({ set, deck }) => t(deck ? 'inDeck' : 'inDraft', { set, deck }),
  hasSets: true,
};

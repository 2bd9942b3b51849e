// The Z match: a climb through five stages.

import { t } from '../../i18n.js';
import { h } from '../../ui.js';
import { createLadder, statusBadge } from './ladder.js';
import { createQuestion, questionOf, raceOf } from './question.js';
import { scenes } from './scenes.js';

/** @import { View } from '../../game/types.js' */

/** @param {View} view */
function status(view) {
  const { players, pushed, first_refusal: holder } = raceOf(view);
  const [ours, theirs] = [players[view.seat].status, players[1 - view.seat].status];
  if (holder < 0) return '';
  if (view.turn < 0) return t('z.nobodyMay');
  if (ours !== 'playing') return t(ours === 'out' ? 'z.youAreOut' : 'z.youRest');
  if (view.turn !== view.seat) return '';
  if (theirs !== 'playing') return t(theirs === 'out' ? 'z.rivalOut' : 'z.rivalRests');
  return t(pushed ? 'z.pushedToYou' : 'z.callOrPush');
}

/** @param {View} view */
const anyoneWon = (view) => raceOf(view).players.some((racer) => racer.status === 'won');

/** @type {import('../formats.js').Format} */
export const z = {
  decline: {
    kind: 'push',
    key: 'p',
    icon: 'push',
    caption: ({ legal }) => (legal.length ? t(legal.some((action) => action.kind === 'push') ? 'z.theyCall' : 'table.locked') : ''),
  },
  createStanding: createLadder,
  createStake: createQuestion,
  playerMark: statusBadge,
  readyMark: ({ view }, seat) => view.deck_number > 0 && h('b', { class: 'stage-mark' }, t('z.stageAt', { stage: raceOf(view).players[seat].stage })),
  scenes,
  progress: (view, catalog) => (view.deck_number ? t('z.progress', { question: questionOf(view), deck: view.deck_number, decks: catalog.decks_per_z }) : t('setup.format.z')),
  status,
  situation: (view) => t('z.situation', { status: status(view), question: questionOf(view), base: view.pivot }),
  itemLimit: () => t('z.itemLimit'),
  readyTitle: (view) => t(view.deck_number ? 'z.readyAgain' : 'z.readyFirst'),
  goal: () => t('z.goal'),
  draftHeading: (view, name) => `${t('z.fromDeck', { deck: view.deck_number + 1 })} · ${t(name ? 'z.theyStart' : 'z.youStart', { name })}`,
  pickHelp: () => t('z.pickHelp'),
  final(view, seat) {
    const { stage, correct, wrong } = raceOf(view).players[seat];
    return [h('small', { class: 'label' }, t('z.stage')), h('b', {}, stage), !anyoneWon(view) && h('small', { class: 'dim' }, t('z.counts', { correct, wrong }))];
  },
  chapter: (view) => view.deck_number || 1,
  hasSets: false,
};

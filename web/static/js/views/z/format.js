// The Z match: a race through five stages.

import { h } from '../../ui.js';
import { createLadder, statusBadge } from './ladder.js';
import { createQuestion, questionOf, raceOf } from './question.js';
import { scenes } from './scenes.js';
import { t } from './strings.js';

/** @import { View } from '../../game/types.js' */

/** @param {View} view */
function status(view) {
  const { players, pushed, first_refusal: holder } = raceOf(view);
  const [ours, theirs] = [players[view.seat].status, players[1 - view.seat].status];
  if (holder < 0) return '';
  if (view.turn < 0) return t('nobodyMay');
  if (ours !== 'playing') return t(ours === 'out' ? 'youAreOut' : 'youRest');
  if (view.turn !== view.seat) return '';
  if (theirs !== 'playing') return t(theirs === 'out' ? 'rivalOut' : 'rivalRests');
  return t(pushed ? 'pushedToYou' : 'callOrPush');
}

/** @param {View} view */
const anyoneWon = (view) => raceOf(view).players.some((racer) => racer.status === 'won');

/** @type {import('../formats.js').Format} */
export const z = {
  decline: {
    kind: 'push',
    key: 'p',
    icon: 'push',
    caption: ({ legal }) => (legal.length ? t(legal.some((action) => action.kind === 'push') ? 'theyCall' : 'cannotPush') : ''),
  },
  createStanding: createLadder,
  createStake: createQuestion,
  playerMark: statusBadge,
  readyMark: ({ view }, seat) => view.deck_number > 0 && h('b', { class: 'stage-mark' }, t('stageAt', { stage: raceOf(view).players[seat].stage })),
  scenes,
  progress: (view, catalog) => (view.deck_number ? t('progress', { question: questionOf(view), deck: view.deck_number, decks: catalog.decks_per_race }) : t('match')),
  status,
  situation: (view) => t('situation', { status: status(view), question: questionOf(view), base: view.pivot }),
  itemLimit: () => t('usedOne'),
  readyTitle: (view) => t(view.deck_number ? 'readyAgain' : 'readyFirst'),
  goal: () => t('goal'),
  draftHeading: (view, name) => `${t('fromDeck', { deck: view.deck_number + 1 })} · ${t(view.set_opener === view.seat ? 'youStart' : 'theyStart', { name })}`,
  pickHelp: () => t('pickHelp'),
  final(view, seat) {
    const { stage, correct, wrong } = raceOf(view).players[seat];
    return [h('small', { class: 'label' }, t('stage')), h('b', {}, stage), !anyoneWon(view) && h('small', { class: 'dim' }, t('counts', { correct, wrong }))];
  },
  tieBreak({ view, result }) {
    if (result?.reason !== 'played' || anyoneWon(view)) return '';
    const [first, second] = raceOf(view).players;
    return t(first.stage === second.stage ? 'rankedLevel' : 'rankedByStage');
  },
  chapter: (view) => view.deck_number || 1,
  placeOf: ({ set: draft, deck, action }) => t(action.kind === 'rank' || action.kind === 'pick' ? 'inDraft' : 'inDeck', { draft, deck }),
  hasSets: false,
};

// What the club adds to the first ready check and to the ending. Its word comes late,
// so each part has its room from the start, and no button moves.

import { club } from '../club/state.js';
import { say, t } from '../i18n.js';
import { h } from '../ui.js';
import { changeMark, ratingText } from './rating.js';

/** @import { Frame } from '../game/types.js' */

/**
 * @param {Frame} frame
 * @param {number} seat
 */
export function ratingLine({ club: word }, seat) {
  const card = word?.cards?.[seat];
  return !!word?.rated && h('p', { class: 'rating', 'data-id': 'rating' }, card && [ratingText(card), ' ', word.counted && changeMark(card.change ?? 0)]);
}

/**
 * Somebody in their first rated match is told that it is public, and spared the figures.
 * @param {Frame} frame
 */
export const isNewcomer = (frame) => !!frame.club?.rated && !frame.watching && !club.played;

/** @param {Frame} frame */
export function readyNotes(frame) {
  const { club: word, view } = frame;
  const [wins, losses] = [view.seat, 1 - view.seat].map((seat) => word?.cards?.[seat].wins ?? 0);
  const record = word?.cards && (wins || losses ? t('rated.record', { wins, losses }) : t('rated.firstMeeting'));
  const first = word?.rated && !view.set_number && !view.deck_number;
  const neverAsked = !club.played && !(frame.in_room && view.seat === 0) && ['opponent', 'clock'].includes(word?.why ?? '');
  const note = !neverAsked && frame.club_note;
  return (
    (first || !!note) &&
    h(
      'div',
      { class: 'club-notes', 'data-roomy': first && club.played },
      first &&
        h(
          'p',
          { 'data-id': 'record' },
          h('span', { class: 'badge rated' }, t('rated.rated')),
          ' ',
          isNewcomer(frame) ? h('span', { class: 'dim', 'data-id': 'public' }, t(word.tournament ? 'rated.atTable' : 'rated.public')) : record,
        ),
      note && h('p', { class: 'dim', 'data-id': 'club-note' }, say(note)),
    )
  );
}

/** @param {Frame} frame */
export function endingNote({ club: word, club_note: note }) {
  return !!(word?.rated || note) && h('p', { class: 'club-notes dim', 'data-id': 'club-note' }, note ? say(note) : t(word?.counted ? 'rated.counted' : 'rated.counting'));
}

// How a watched match ended, and on whose word.

import { say, t } from '../../i18n.js';
import { h, icon } from '../../ui.js';
import { formatOf } from '../formats.js';
import { nameTags } from '../rating.js';
import { sideOf } from '../table/seat.js';

/** @import { Ending, Frame, News } from '../../game/types.js' */
/** @import { Child } from '../../ui.js' */

/** @param {string} text */
const asSaid = (text) => ({ en: text, ja: text });

/**
 * @param {News} news that has a result
 * @returns {Ending}
 */
export const endingOf = ({ result, summary }) => ({ headline: summary ?? asSaid(t('watch.calledOff')), reason: asSaid(t(result?.proven ? 'watch.proven' : 'watch.ruled')) });

/**
 * @param {Frame} frame
 * @param {...Child} actions
 */
export function resultPanel(frame, ...actions) {
  const { view, players, result, ending, settings } = frame;
  const winner = result?.winner ?? -1;
  const side = (/** @type {number} */ seat) =>
    h('div', { class: sideOf(frame, seat) }, formatOf(settings).final(view, seat), h('div', { class: 'who' }, h('bdi', { class: 'name' }, players[seat].name), nameTags(players[seat])));
  return h(
    'div',
    { class: `panel watched-result ${winner < 0 ? '' : sideOf(frame, winner)}`, 'data-id': 'result', 'data-winner': winner, 'data-reason': result?.reason, 'data-proven': !!result?.proven },
    ending && h('h2', {}, say(ending.headline)),
    result?.cheat && h('p', { class: 'cheat' }, say(result.cheat)),
    h('div', { class: 'final' }, side(0), h('span', { 'aria-hidden': true }, '–'), side(1)),
    ending && h('p', { class: result?.proven ? 'passed' : 'dim' }, result?.proven && icon('shield'), say(ending.reason)),
    result?.club?.why === 'aborted' && h('p', { class: 'dim' }, t('watch.unbegun')),
    actions.length > 0 && h('div', { class: 'ending-actions' }, actions),
  );
}

// Challenging a player, and waiting for their answer.

import { startChallenge } from '../../club/challenge.js';
import { club } from '../../club/state.js';
import { t } from '../../i18n.js';
import { h } from '../../ui.js';
import { formatName } from '../fields.js';
import { shuffler } from '../loading.js';
import { button, interlude } from '../page.js';
import { waitLine, waitingButtons } from '../waiting.js';
import { nameOf, viewed } from './parts.js';

/**
 * The club delivers challenges only from players whom it knows.
 * @param {import('../../club/types.js').Member} rival
 */
export function challengeButton(rival) {
  const name = nameOf(rival);
  const click = () => startChallenge({ ...rival, name }, viewed.format);
  return club.known && rival.key !== club.key && button('challenge', 'bolt', t('club.challenge'), { class: 'button primary small', title: t('club.challengeOne', { name }), click });
}

/**
 * @param {string} name
 * @param {string | undefined} format
 * @param {import('../waiting.js').WaitingActions} actions
 */
export function challengeScreen(name, format, actions) {
  const line = waitLine(() => t('club.challengeLasts'));
  const terms = h('span', { class: 'badge' }, `${t('rated.rated')} · ${formatName(format)}`);
  return { element: interlude('challenge', actions.cancel, shuffler(), h('h1', {}, t('club.waitingFor', { name })), terms, line.element, waitingButtons(actions)), showWait: line.showWait };
}

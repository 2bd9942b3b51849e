// Why the club will not have a match, and the way on from there.

import { t } from '../../i18n.js';
import { backTo } from '../../router.js';
import { clockText, fill, h, icon, set } from '../../ui.js';
import { failureScreen } from '../failure.js';
import { button } from '../page.js';
import { invitationForm } from './join.js';
import { statement } from './parts.js';

/** @import { Failure } from '../../game/types.js' */
/** @import { Page } from '../../router.js' */

const ICONS = { banned: 'warning', members_only: 'key', bad_invitation: 'key', cooling: 'clock', declined: 'close', lapsed: 'clock', offline: 'clock', too_fast: 'clock', stranger: 'help' };

/** @type {WeakMap<Failure, number>} when each wait ends, which a change of language must not put off */
const ends = new WeakMap();

/**
 * @param {Failure} failure
 * @param {() => void} retry
 */
function retryButton(failure, retry) {
  const end = ends.get(failure) ?? Date.now() + 1000 * (failure.retry_in ?? 0);
  ends.set(failure, end);
  const element = button('retry', 'again', '', { class: 'button primary', click: () => Date.now() >= end && retry() });
  function show() {
    const left = Math.ceil((end - Date.now()) / 1000);
    fill(set(element, { 'aria-disabled': left > 0 }), icon('again'), left > 0 ? h('span', { class: 'figure' }, clockText(left)) : t('failure.remedy.retry'));
    if (left > 0) setTimeout(() => element.isConnected && show(), 250);
  }
  show();
  return element;
}

/**
 * @param {Failure} failure
 * @param {{back: () => void, retry: () => void}} actions
 * @param {string} [name] of the player who was challenged
 * @returns {Page}
 */
export function refusalScreen(failure, { back, retry }, name = '') {
  if (!Object.hasOwn(ICONS, failure.code)) return failureScreen(failure, { back, retry });
  const code = /** @type {keyof ICONS} */ (failure.code);
  const needsCode = code === 'members_only' || code === 'bad_invitation';
  const [mayRetry, mayPractise] = [['cooling', 'lapsed'].includes(code), needsCode || ['cooling', 'banned'].includes(code)];
  const ways = h(
    'div',
    { class: 'row' },
    button('leave', 'back', t('common.goBack'), { click: back }),
    mayPractise && h('a', { class: 'button', 'data-id': 'practice', href: '#/practice' }, icon('bot'), t('home.mode.practice')),
    mayRetry && retryButton(failure, retry),
  );
  const { element } = statement('failure', back, ICONS[code], t(`club.refusal.${code}.what`, { name }), t(`club.refusal.${code}.next`), needsCode && invitationForm(retry), ways);
  return { element: set(element, { 'data-code': code }) };
}

/** @param {boolean} answered whether the server said so, or could not be asked */
export function noClubScreen(answered) {
  const back = () => backTo('/');
  if (!answered) return failureScreen({ code: 'no_server', message: '' }, { back, retry: () => location.reload() });
  return statement('no-club', back, 'trophy', t('club.none'), t('club.noneHelp'), button('leave', 'back', t('common.goBack'), { class: 'button primary', click: back }));
}

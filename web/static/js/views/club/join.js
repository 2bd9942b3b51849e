// Joining a club by invitation.

import { askAsMember, logIn } from '../../club/login.js';
import { club } from '../../club/state.js';
import { playQuick } from '../../flow/online.js';
import { t } from '../../i18n.js';
import { prefs } from '../../prefs.js';
import { goUp, refresh, replace } from '../../router.js';
import { h } from '../../ui.js';
import { VERBATIM, form, nameField } from '../fields.js';
import { button } from '../page.js';
import { outcomeLine, statement } from './parts.js';

/** The invitation that this page has used, so that its screen does not ask for it again. */
let used = '';

/**
 * Takes a code, or a link with one.
 * @param {() => void} joined
 */
export function invitationForm(joined) {
  const outcome = outcomeLine();
  const code = h('input', { ...VERBATIM, 'data-id': 'club-invitation', required: true });
  async function join() {
    await logIn({ invitation: code.value.trim().split('/').at(-1) || code.value });
    if (code.isConnected) joined();
  }
  return form(() => outcome.run(join), h('label', { class: 'field' }, t('club.invitation'), code), button('join', 'next', t('club.join'), { type: 'submit', class: 'button primary' }), outcome.element);
}

/**
 * It waits for a tap, since a chat app's own browser would spend the invitation on a key that it forgets.
 * @param {string} invitation
 */
export function joinScreen(invitation) {
  const name = club.name || t('club.theClub');
  if (used === invitation) {
    const ways = [button('board', 'trophy', t('club.board'), { click: () => replace('/club') }), button('quick', 'bolt', t('home.mode.quick'), { class: 'button primary', click: playQuick })];
    return statement('joined', goUp, 'check', t('club.welcome', { name }), t('club.welcomeHelp'), h('div', { class: 'row' }, ways));
  }
  const outcome = outcomeLine();
  async function join() {
    await logIn({ invitation });
    // So the host sees who has joined. A refused name can be tried again, as a member uses up no invitation.
    if (prefs.name.trim()) await askAsMember('/me/name', { method: 'PUT', json: { name: prefs.name.trim() } });
    used = invitation;
    if (outcome.element.isConnected) refresh();
  }
  const joinForm = form(() => outcome.run(join), nameField(), button('join', 'next', t('club.join'), { type: 'submit', class: 'button primary' }), outcome.element);
  return statement('join', goUp, 'trophy', t('club.invited', { name }), t('club.invitedHelp'), joinForm);
}

// What a link leads to, before anything is sent to the server.

import { t } from '../i18n.js';
import { goUp } from '../router.js';
import { relaySwitch } from '../switches.js';
import { h, icon } from '../ui.js';
import { form, nameField } from './fields.js';
import { button, interlude } from './page.js';

/** @param {() => void} join */
export function invitationScreen(join) {
  const element = interlude(
    'invited',
    goUp,
    h('span', { class: 'emblem' }, icon('friend')),
    h('h1', {}, t('invited.title')),
    h('p', { class: 'dim' }, t('home.tagline')),
    form(join, nameField(), relaySwitch(), button('join', 'next', t('friend.join'), { type: 'submit', class: 'button primary' })),
  );
  return { element };
}

/** @param {{move: () => void, join: () => void}} actions */
export function ownInvitationScreen({ move, join }) {
  const element = interlude(
    'own-invitation',
    goUp,
    h('span', { class: 'emblem' }, icon('friend')),
    h('h1', {}, t('invited.own')),
    h('p', { class: 'dim' }, t('invited.ownHelp')),
    h('div', { class: 'row' }, button('join', 'friend', t('invited.playYourself'), { click: join }), button('move', 'clock', t('invited.waitHere'), { class: 'button primary', click: move })),
  );
  return { element };
}

import { club } from '../club/state.js';
import { play } from '../flow/online.js';
import { t } from '../i18n.js';
import { checkbox, relaySwitch } from '../switches.js';
import { h } from '../ui.js';
import { VERBATIM, form } from './fields.js';
import { button, page } from './page.js';
import { settingsFields, usualSettings } from './settings.js';

// Kept while the page is open, so that the forms are as the player left them.
const settings = usualSettings();
let rated = false;
let spectators = false;
let invitation = '';

function openForm() {
  const fields = settingsFields(settings, () => rated);
  return form(
    () => play({ kind: 'host', rated, spectators, settings: fields.chosen() }),
    h('h2', {}, t('friend.openTitle')),
    fields.format,
    fields.draft,
    fields.sets,
    fields.clocks,
    fields.odds,
    checkbox('spectators-room', t('friend.spectators'), spectators, (now) => (spectators = now)),
    club.exists && checkbox('rated-room', t('friend.rated'), rated, (now) => {
      rated = now;
      fields.followRated();
    }),
    button('open-room', 'friend', t('friend.open'), { type: 'submit', class: 'button primary' }),
  );
}

function joinForm() {
  const code = h('input', { ...VERBATIM, 'data-id': 'join-code', required: true, placeholder: 'K7QD2MXP', value: invitation, input: () => (invitation = code.value) });
  return form(
    () => play({ kind: 'join', room: invitation.trim() }),
    h('h2', {}, t('friend.joinTitle')),
    h('div', { class: 'field-and-button' }, h('label', { class: 'field' }, t('friend.code'), code), button('join', 'next', t('friend.join'), { type: 'submit' })),
    relaySwitch(),
  );
}

export function friendScreen() {
  return { element: page('friend', t('home.mode.friend'), h('div', { class: 'room-forms' }, openForm(), joinForm())) };
}

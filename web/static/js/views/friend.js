import { club } from '../club/state.js';
import { play } from '../flow/online.js';
import { t } from '../i18n.js';
import { checkbox, relaySwitch } from '../switches.js';
import { fill, h, set } from '../ui.js';
import { VERBATIM, choice, clockLength, draftChoice, form, formatChoice, usualFormat } from './fields.js';
import { button, page } from './page.js';

const OFF = -1;

const CLOCKS = /** @type {const} */ ([
  ['clock', [10, 15, 30, 60, 120, OFF]],
  ['draft_clock', [20, 30, 45, 90, 180, OFF]],
  ['ready_clock', [30, 60, 120, 300, OFF]],
]);

// Kept while the page is open, so that the forms are as the player left them.
const settings = { draft: 'ranked', sets: 2, clock: 30, draft_clock: 45, ready_clock: 60, odds: false };
let rated = false;
let invitation = '';

/** @param {typeof CLOCKS[number]} clock */
function clockField([key, offered]) {
  const lengths = offered.filter((seconds) => seconds !== OFF || !rated); // a rated match needs its clocks
  if (rated && settings[key] === OFF) settings[key] = Math.max(...lengths);
  const select = h(
    'select',
    { 'data-id': key.replace('_', '-'), change: () => (settings[key] = Number(select.value)) },
    lengths.map((seconds) => h('option', { value: seconds, selected: seconds === settings[key] }, clockLength(seconds))),
  );
  return h('label', { class: 'field' }, t(`friend.clock.${key}`), select);
}

function openForm() {
  const lengths = [1, 2, 3].map((value) => ({ value, label: String(value) }));
  const length = choice('sets', t('friend.sets'), lengths, settings.sets, (sets) => (settings.sets = sets));
  const hasSets = () => usualFormat() === 'sets';
  const followFormat = () => set(length, { hidden: !hasSets() });
  const clocks = h('div', { class: 'clock-fields' });
  const followRated = () => fill(clocks, CLOCKS.map(clockField));
  followRated();
  return form(
    () => play({ kind: 'host', rated, settings: { ...settings, format: usualFormat(), sets: hasSets() ? settings.sets : undefined } }),
    h('h2', {}, t('friend.openTitle')),
    formatChoice(followFormat),
    draftChoice(settings),
    followFormat(),
    clocks,
    checkbox('odds', t('friend.odds'), settings.odds, (odds) => (settings.odds = odds)),
    club.exists && checkbox('rated-room', t('friend.rated'), rated, (now) => {
      rated = now;
      followRated();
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

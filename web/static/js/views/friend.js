import { play } from '../flow/online.js';
import { translator } from '../i18n.js';
import { relaySwitch } from '../switches.js';
import { h, set } from '../ui.js';
import { VERBATIM, choice, draftChoice, form, formatChoice, usualFormat } from './fields.js';
import { button, page } from './page.js';

const OFF = -1;

const t = translator({
  title: ['Play a friend', '友だちと対戦'],
  host: ['Open a room', 'ルームを作る'],
  sets: ['Sets to win', '先取セット数'],
  clock: ['Move clock', '1手の時間'],
  draft_clock: ['Draft clock', 'ドラフト時間'],
  ready_clock: ['Ready clock', '準備時間'],
  seconds: ['{seconds} s', '{seconds}秒'],
  off: ['Off', '無制限'],
  odds: ['Show the odds of HIGH and LOW', 'HIGHとLOWの確率を表示する'],
  open: ['Open the room', 'この設定で作る'],
  guest: ['Join a room', 'ルームに入る'],
  code: ['Code or invitation link', 'コードまたは招待リンク'],
  join: ['Join', '参加'],
});

const CLOCKS = /** @type {const} */ ([
  ['clock', [10, 15, 30, 60, 120, OFF]],
  ['draft_clock', [20, 30, 45, 90, 180, OFF]],
  ['ready_clock', [30, 60, 120, 300, OFF]],
]);

// Kept while the page is open, so that the forms are as the player left them.
const settings = { draft: 'ranked', sets: 2, clock: 30, draft_clock: 45, ready_clock: 60, odds: false };
let invitation = '';

/** @param {typeof CLOCKS[number]} clock */
function clockField([key, lengths]) {
  const select = h(
    'select',
    { 'data-id': key.replace('_', '-'), change: () => (settings[key] = Number(select.value)) },
    lengths.map((seconds) => h('option', { value: seconds, selected: seconds === settings[key] }, seconds === OFF ? t('off') : t('seconds', { seconds }))),
  );
  return h('label', { class: 'field' }, t(key), select);
}

function hostForm() {
  const odds = h('input', { type: 'checkbox', 'data-id': 'odds', checked: settings.odds, change: () => (settings.odds = odds.checked) });
  const lengths = [1, 2, 3].map((value) => ({ value, label: String(value) }));
  const length = choice('sets', t('sets'), lengths, settings.sets, (sets) => (settings.sets = sets));
  const hasSets = () => usualFormat() === 'sets';
  const followFormat = () => set(length, { hidden: !hasSets() });
  return form(
    () => play({ kind: 'host', settings: { ...settings, format: usualFormat(), sets: hasSets() ? settings.sets : undefined } }),
    h('h2', {}, t('host')),
    formatChoice(followFormat),
    draftChoice(settings),
    followFormat(),
    h('div', { class: 'clock-fields' }, CLOCKS.map(clockField)),
    h('label', { class: 'check' }, odds, t('odds')),
    button('open-room', 'friend', t('open'), { type: 'submit', class: 'button primary' }),
  );
}

function guestForm() {
  const code = h('input', { ...VERBATIM, 'data-id': 'join-code', required: true, placeholder: 'K7QD2MXP', value: invitation, input: () => (invitation = code.value) });
  return form(
    () => play({ kind: 'join', room: invitation.trim() }),
    h('h2', {}, t('guest')),
    h('div', { class: 'field-and-button' }, h('label', { class: 'field' }, t('code'), code), button('join', 'next', t('join'), { type: 'submit' })),
    relaySwitch(),
  );
}

export function friendScreen() {
  return { element: page('friend', t('title'), h('div', { class: 'room-forms' }, hostForm(), guestForm())) };
}

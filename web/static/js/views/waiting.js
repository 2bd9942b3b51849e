import { mayAskToNotify } from '../attention.js';
import { t } from '../i18n.js';
import { prefs, setPrefs } from '../prefs.js';
import { checkbox, ratedSwitch } from '../switches.js';
import { fill, h, set } from '../ui.js';
import { formatName } from './fields.js';
import { shuffler } from './loading.js';
import { button, cancelButton, interlude } from './page.js';

/** @import { Wait } from '../game/types.js' */

/** @typedef {{cancel: () => void, practise: () => void}} WaitingActions */

/**
 * A light and a line, which say so when the server is gone.
 * @param {(wait: Wait) => string} usually
 */
export function waitLine(usually) {
  const element = h('p', { class: 'beacon', role: 'status', 'data-id': 'online' }, t('activity.connecting'));
  /** @param {Wait} wait */
  function showWait(wait) {
    const text = wait.server_lost ? t('waiting.serverLost') : usually(wait);
    if (element.textContent !== text) fill(set(element, { 'data-lost': wait.server_lost }), text);
  }
  return { element, showWait };
}

export function notifyButton() {
  const ask = () => void Notification.requestPermission().then(() => set(notify, { 'data-spent': !mayAskToNotify() }));
  const notify = button('notify', 'bell', t('waiting.notify'), { class: 'button quiet small', hidden: !mayAskToNotify(), click: ask });
  return notify;
}

/**
 * What every waiting screen ends in.
 * @param {WaitingActions} actions
 */
export function waitingButtons({ cancel, practise }) {
  return [h('div', { class: 'row' }, cancelButton(cancel), button('practise-meanwhile', 'bot', t('waiting.practise'), { click: practise })), notifyButton()];
}

/** Reminds a player who practises meanwhile that the search goes on. */
export function searchBadge() {
  const line = waitLine(({ opener }) => (opener ? t('waiting.notBack', { name: opener }) : t('waiting.searching')));
  return { element: h('div', { class: 'search-badge', 'data-id': 'searching' }, line.element), showWait: line.showWait };
}

/**
 * @param {string | undefined} format
 * @param {WaitingActions & {restart: () => void}} actions
 */
export function waitingScreen(format, actions) {
  const change = () => {
    setPrefs({ humansOnly: !prefs.humansOnly });
    actions.restart();
  };
  const line = waitLine(({ online }) => t(online > 1 ? 'waiting.online' : 'waiting.alone', { online }));
  const element = interlude(
    'waiting',
    actions.cancel,
    shuffler(),
    h('h1', {}, t('waiting.title')),
    h('span', { class: 'badge', 'data-id': 'format' }, formatName(format)),
    line.element,
    waitingButtons(actions),
    h('small', { class: 'dim' }, t('waiting.keepsPlace')),
    h('div', { class: 'checks' }, checkbox('humans-only', t('waiting.humansOnly'), prefs.humansOnly, change), ratedSwitch(actions.restart)),
  );
  return { element, showWait: line.showWait };
}

/**
 * For a guest who is alone in the room.
 * @param {WaitingActions} actions
 */
export function guestScreen(actions) {
  const heading = h('h1');
  const line = waitLine(() => t('waiting.notBackHelp'));
  return {
    element: interlude('guest', actions.cancel, shuffler(), heading, line.element, waitingButtons(actions)),
    /** @param {Wait} wait */
    showWait(wait) {
      heading.textContent = wait.opener ? t('waiting.notBack', { name: wait.opener }) : t('waiting.searching');
      line.showWait(wait);
    },
  };
}

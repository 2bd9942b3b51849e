import { t } from '../i18n.js';
import { prefs, setPrefs } from '../prefs.js';
import { fill, h } from '../ui.js';
import { formatName } from './fields.js';
import { shuffler } from './loading.js';
import { button, cancelButton, interlude } from './page.js';

/** @param {() => void} practise */
export function practiseButton(practise) {
  return button('practise-meanwhile', 'bot', t('waiting.practise'), { click: practise });
}

/** Reminds a player who practises meanwhile that the search goes on. */
export function searchBadge() {
  return h('p', { class: 'search-badge', 'data-id': 'searching' }, h('span', { class: 'beacon' }, t('waiting.searching')));
}

/**
 * @param {string | undefined} format
 * @param {{cancel: () => void, practise: () => void, restart: () => void}} actions
 */
export function waitingScreen(format, { cancel, practise, restart }) {
  const change = () => {
    setPrefs({ humansOnly: !prefs.humansOnly });
    restart();
  };
  const humansOnly = h('input', { type: 'checkbox', 'data-id': 'humans-only', checked: prefs.humansOnly, change });
  const count = h('p', { class: 'beacon', role: 'status', 'data-id': 'online' }, t('activity.connecting'));
  const element = interlude(
    'waiting',
    cancel,
    shuffler(),
    h('h1', {}, t('waiting.title')),
    h('span', { class: 'badge', 'data-id': 'format' }, formatName(format)),
    count,
    h('div', { class: 'row' }, cancelButton(cancel), practiseButton(practise)),
    h('small', { class: 'dim' }, t('waiting.keepsPlace')),
    h('label', { class: 'check' }, humansOnly, t('waiting.humansOnly')),
  );
  return { element, showOnline: (/** @type {number} */ online) => void fill(count, t(online > 1 ? 'waiting.online' : 'waiting.alone', { online })) };
}

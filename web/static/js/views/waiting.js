import { translator } from '../i18n.js';
import { prefs, setPrefs } from '../prefs.js';
import { fill, h } from '../ui.js';
import { formatName } from './fields.js';
import { shuffler } from './loading.js';
import { button, cancelButton, interlude } from './page.js';

const t = translator({
  title: ['Looking for an opponent', '対戦相手を探しています'],
  connecting: ['Connecting…', '接続中…'],
  alone: ['Only you are online just now', '現在オンラインなのはあなただけです'],
  online: ['{online} players online', '{online}人がオンライン'],
  practise: ['Practise meanwhile', '待つ間に練習'],
  keepsPlace: ['You keep your place while you practise.', '練習中も順番待ちは続きます。'],
  humansOnly: ['People only, no bots', '人間だけと対戦する（BOTを除く）'],
  searching: ['Still waiting for your opponent', '対戦相手を待っています'],
});

/** @param {() => void} practise */
export function practiseButton(practise) {
  return button('practise-meanwhile', 'bot', t('practise'), { click: practise });
}

/** Reminds a player who practises meanwhile that the search goes on. */
export function searchBadge() {
  return h('p', { class: 'search-badge', 'data-id': 'searching' }, h('span', { class: 'beacon' }, t('searching')));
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
  const count = h('p', { class: 'beacon', role: 'status', 'data-id': 'online' }, t('connecting'));
  const element = interlude(
    'waiting',
    cancel,
    shuffler(),
    h('h1', {}, t('title')),
    h('span', { class: 'badge', 'data-id': 'format' }, formatName(format)),
    count,
    h('div', { class: 'row' }, cancelButton(cancel), practiseButton(practise)),
    h('small', { class: 'dim' }, t('keepsPlace')),
    h('label', { class: 'check' }, humansOnly, t('humansOnly')),
  );
  return { element, showOnline: (/** @type {number} */ online) => void fill(count, t(online > 1 ? 'online' : 'alone', { online })) };
}

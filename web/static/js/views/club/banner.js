// The strip at the foot of the window, for a challenge or the offer of the recovery code.

import { callBack } from '../../attention.js';
import { accept, decline } from '../../club/challenge.js';
import { inbox } from '../../club/inbox.js';
import { club, setClub, watchClub } from '../../club/state.js';
import { t } from '../../i18n.js';
import { watchPrefs } from '../../prefs.js';
import { announce, fill, h, icon, set } from '../../ui.js';
import { formatName } from '../fields.js';
import { ratingText } from '../rating.js';
import { nameOf } from './parts.js';

/** @import { Challenge } from '../../club/types.js' */

/** @type {Map<string, 'heard' | 'answered'>} */
const fates = new Map();

/** @param {Challenge} challenge */
const idOf = ({ room, expires }) => `${room} ${expires}`;

/** @param {Challenge} challenge */
const headline = ({ from }) => t('club.challenged', { name: nameOf(from) });

const element = h('aside', { class: 'club-banner', hidden: true });
let shown = '';

/**
 * @param {string} id
 * @param {string} label
 * @param {() => void} click
 */
const dismissal = (id, label, click) => h('button', { type: 'button', class: 'button small', 'data-id': id, click }, label);

/** @param {Challenge} challenge */
function challengeFace(challenge) {
  const answer = (/** @type {typeof accept} */ how) => () => {
    fates.set(idOf(challenge), 'answered');
    render();
    how(challenge);
  };
  return [
    icon('bolt'),
    h('p', {}, h('b', {}, headline(challenge)), h('small', { class: 'dim' }, [ratingText(challenge.from), t('rated.rated'), formatName(challenge.format)].join(' · '))),
    dismissal('decline', t('club.decline'), answer(decline)),
    set(dismissal('accept', t('club.accept'), answer(accept)), { class: 'button primary small' }),
  ];
}

function offerFace() {
  const done = () => setClub({ offered: true });
  return [
    icon('key'),
    h('p', {}, t('key.offer')),
    dismissal('later', t('key.later'), done),
    h('a', { class: 'button primary small', 'data-id': 'save-key', href: '#/club/key', click: done }, t('key.save')),
  ];
}

/** @param {boolean} [anew] though it is the same */
function render(anew) {
  const challenge = inbox.values.challenges.find((one) => fates.get(idOf(one)) !== 'answered');
  const kind = challenge ? 'challenge' : club.exists && club.known && club.played && !club.offered ? 'offer' : '';
  const id = challenge ? idOf(challenge) : kind;
  if (id === shown && !anew) return;
  shown = id;
  fill(set(element, { hidden: !kind, 'data-id': `${kind}-banner`, 'aria-label': t('home.club') }), challenge ? challengeFace(challenge) : kind && offerFace());
  if (!challenge || fates.has(id)) return;
  fates.set(id, 'heard');
  callBack(headline(challenge));
  announce(headline(challenge));
}

export function startBanner() {
  document.querySelector('main')?.after(element);
  inbox.watch(() => render());
  watchClub(() => render());
  watchPrefs((changed) => render('language' in changed));
  render();
}

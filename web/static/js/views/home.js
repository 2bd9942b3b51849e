import { card } from '../cards.js';
import { club, watchClub } from '../club/state.js';
import { moveRoomHere, play, playQuick } from '../flow/online.js';
import { ownRoom } from '../flow/own-room.js';
import { hasSavedMatch } from '../game/engine.js';
import { t } from '../i18n.js';
import { loading, watchLoading } from '../loader.js';
import { languageSwitch, relaySwitch, soundSwitch } from '../switches.js';
import { fill, h, icon, set } from '../ui.js';
import { formatChoice, nameField } from './fields.js';
import { loadingBar } from './loading.js';
import { button } from './page.js';

/**
 * @param {'quick' | 'friend' | 'practice'} id
 * @param {string} iconName
 */
function modeFace(id, iconName) {
  return [icon(iconName), h('b', {}, t(`home.mode.${id}`)), h('small', {}, t(`home.mode.${id}.hint`)), icon('next')];
}

/**
 * @param {string} id
 * @param {string} iconName
 * @param {string} label
 */
function headerLink(id, iconName, label) {
  return h('a', { class: 'button quiet small', 'data-id': id, href: `#/${id}` }, icon(iconName), h('span', {}, label));
}

/** The foot of the screen, which follows the engine's download. */
function engineStatus() {
  const element = h('footer', { class: 'engine-status', 'data-id': 'engine' });
  const bar = loadingBar();
  const faces = {
    loading: () => [t('activity.loading'), bar.element],
    ready: () => [icon('shield'), t('home.fair')],
    failed: () => [icon('warning'), t('home.failed'), button('reload', 'again', t('failure.remedy.reload'), { class: 'button small', click: () => location.reload() })],
  };
  const show = () => {
    const state = loading.kit ? 'ready' : loading.failure ? 'failed' : 'loading';
    if (element.dataset.state !== state) fill(set(element, { 'data-state': state }), faces[state]());
  };
  const stopWatching = watchLoading(show);
  show();
  return {
    element,
    dispose() {
      bar.dispose();
      stopWatching();
    },
  };
}

/** The way back to a saved match, or else to a room that is still open. */
function resumeButton() {
  let room = ownRoom();
  const click = () => (room ? moveRoomHere(room) : play({ kind: 'resume' }));
  const element = button('resume', 'undo', t('home.resumeRoom'), { class: 'button primary resume', hidden: !room, click });
  void hasSavedMatch().then((saved) => {
    if (!saved) return;
    room = undefined;
    fill(set(element, { hidden: false }), icon('undo'), t('home.resume'));
  });
  return element;
}

export function homeScreen() {
  const status = engineStatus();
  const entries = h('div', { class: 'club-entries', hidden: !club.exists }, headerLink('live', 'eye', t('home.live')), headerLink('tournaments', 'flag', t('home.tournaments')), headerLink('club', 'trophy', t('home.club')));
  const stopWatching = watchClub(() => set(entries, { hidden: !club.exists }));

  const element = h(
    'div',
    { class: 'home', 'data-screen': 'home' },
    h('header', { class: 'row' }, entries, headerLink('scoreboard', 'chart', t('home.scoreboard')), languageSwitch(), soundSwitch()),
    h(
      'div',
      { class: 'hero' },
      h('div', { class: 'fan' }, [1, 3, 0, 8, 10].map((value) => card(value))),
      h('h1', { class: 'wordmark', lang: 'en' }, h('span', {}, 'high'), h('span', {}, 'low')),
      h('div', { class: 'byline' }, h('p', {}, t('home.tagline')), resumeButton()),
    ),
    h(
      'nav',
      { class: 'menu', 'aria-label': t('home.menu') },
      nameField(),
      formatChoice(),
      h('button', { type: 'button', class: 'mode lead', 'data-id': 'quick', click: playQuick }, modeFace('quick', 'bolt')),
      h('a', { class: 'mode', 'data-id': 'friend', href: '#/friend' }, modeFace('friend', 'friend')),
      h('a', { class: 'mode', 'data-id': 'practice', href: '#/practice' }, modeFace('practice', 'bot')),
      h('a', { class: 'button', 'data-id': 'howto', href: '#/howto' }, icon('help'), t('home.howto')),
      h('a', { class: 'button', 'data-id': 'puzzle', href: '#/puzzle' }, icon('bulb'), t('home.puzzle')),
      h('a', { class: 'button', 'data-id': 'matches', href: '#/matches' }, icon('history'), t('home.matches')),
      relaySwitch(),
    ),
    status.element,
  );
  return {
    element,
    dispose() {
      status.dispose();
      stopWatching();
    },
  };
}

import { card } from '../cards.js';
import { play, playQuick } from '../flow/online.js';
import { hasSavedMatch } from '../game/engine.js';
import { t } from '../i18n.js';
import { loading, watchLoading } from '../loader.js';
import { defaultName } from '../name.js';
import { prefs, setPrefs } from '../prefs.js';
import { languageSwitch, relaySwitch, soundSwitch } from '../switches.js';
import { fill, h, icon, set } from '../ui.js';
import { VERBATIM, formatChoice } from './fields.js';
import { loadingBar } from './loading.js';
import { button } from './page.js';

const MAX_NAME_LENGTH = 24;

/**
 * @param {'quick' | 'friend' | 'practice'} id
 * @param {string} iconName
 */
function modeFace(id, iconName) {
  return [icon(iconName), h('b', {}, t(`home.mode.${id}`)), h('small', {}, t(`home.mode.${id}.hint`)), icon('next')];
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

export function homeScreen() {
  const name = h('input', {
    ...VERBATIM,
    'data-id': 'name',
    maxlength: MAX_NAME_LENGTH,
    placeholder: defaultName(),
    value: prefs.name,
    input: () => setPrefs({ name: name.value }),
  });
  const resume = button('resume', 'undo', t('home.resume'), { class: 'button primary resume', hidden: true, click: () => play({ kind: 'resume' }) });
  hasSavedMatch().then(
    (saved) => set(resume, { hidden: !saved }),
    () => {}, // without storage there is nothing to return to
  );
  const status = engineStatus();

  const element = h(
    'div',
    { class: 'home', 'data-screen': 'home' },
    h('header', { class: 'row' }, h('a', { class: 'button quiet small', 'data-id': 'scoreboard', href: '#/scoreboard' }, icon('chart'), t('home.scoreboard')), languageSwitch(), soundSwitch()),
    h(
      'div',
      { class: 'hero' },
      h('div', { class: 'fan' }, [1, 3, 0, 8, 10].map((value) => card(value))),
      h('h1', { class: 'wordmark', lang: 'en' }, h('span', {}, 'high'), h('span', {}, 'low')),
      h('div', { class: 'byline' }, h('p', {}, t('home.tagline')), resume),
    ),
    h(
      'nav',
      { class: 'menu', 'aria-label': t('home.menu') },
      h('label', { class: 'field name-field' }, t('home.name'), name),
      formatChoice(),
      h('button', { type: 'button', class: 'mode lead', 'data-id': 'quick', click: playQuick }, modeFace('quick', 'bolt')),
      h('a', { class: 'mode', 'data-id': 'friend', href: '#/friend' }, modeFace('friend', 'friend')),
      h('a', { class: 'mode', 'data-id': 'practice', href: '#/practice' }, modeFace('practice', 'bot')),
      h('a', { class: 'button', 'data-id': 'howto', href: '#/howto' }, icon('help'), t('home.howto')),
      h('a', { class: 'button', 'data-id': 'matches', href: '#/matches' }, icon('history'), t('home.matches')),
      relaySwitch(),
    ),
    status.element,
  );
  return { element, dispose: status.dispose };
}

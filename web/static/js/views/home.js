import { card } from '../cards.js';
import { play, playQuick } from '../flow/online.js';
import { hasSavedMatch } from '../game/engine.js';
import { translator } from '../i18n.js';
import { loading, watchLoading } from '../loader.js';
import { defaultName } from '../name.js';
import { prefs, setPrefs } from '../prefs.js';
import { languageSwitch, relaySwitch, soundSwitch } from '../switches.js';
import { fill, h, icon, set } from '../ui.js';
import { VERBATIM, formatChoice } from './fields.js';
import { loadingBar } from './loading.js';
import { button } from './page.js';

const MAX_NAME_LENGTH = 24;

const t = translator({
  tagline: ['Ten cards. Two players. One more call?', 'カードは10枚。降りるか、もう1枚か。'],
  name: ['Your name', '名前'],
  menu: ['Menu', 'メニュー'],
  quick: ['Quick match', 'クイック対戦'],
  quickHint: ['Duel whoever is online', 'オンラインの誰かとすぐ対戦'],
  friend: ['Play a friend', '友だちと対戦'],
  friendHint: ['Send a link or a code', 'リンクかコードで招待'],
  practice: ['Practice', '練習'],
  practiceHint: ['Against a bot, with undo', 'BOTが相手。待ったもできる'],
  howto: ['How to play', '遊び方'],
  matches: ['Your matches', '対戦履歴'],
  scoreboard: ['Quiz scoreboard', 'クイズ得点表示'],
  resume: ['Return to your match', '中断した対戦に戻る'],
  loading: ['Loading the game', 'ゲームを読み込み中'],
  failed: ['The game did not load.', 'ゲームを読み込めませんでした。'],
  reload: ['Reload', '再読み込み'],
  fair: ['Peer to peer. Nobody can stack the deck.', 'P2P対戦。山札は誰にも仕込めません。'],
});

/**
 * @param {'quick' | 'friend' | 'practice'} id
 * @param {string} iconName
 */
function modeFace(id, iconName) {
  return [icon(iconName), h('b', {}, t(id)), h('small', {}, t(`${id}Hint`)), icon('next')];
}

/** The foot of the screen, which follows the engine's download. */
function engineStatus() {
  const element = h('footer', { class: 'engine-status', 'data-id': 'engine' });
  const bar = loadingBar();
  const faces = {
    loading: () => [t('loading'), bar.element],
    ready: () => [icon('shield'), t('fair')],
    failed: () => [icon('warning'), t('failed'), button('reload', 'again', t('reload'), { class: 'button small', click: () => location.reload() })],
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
  const resume = button('resume', 'undo', t('resume'), { class: 'button primary resume', hidden: true, click: () => play({ kind: 'resume' }) });
  hasSavedMatch().then(
    (saved) => set(resume, { hidden: !saved }),
    () => {}, // without storage there is nothing to return to
  );
  const status = engineStatus();

  const element = h(
    'div',
    { class: 'home', 'data-screen': 'home' },
    h('header', { class: 'row' }, h('a', { class: 'button quiet small', 'data-id': 'scoreboard', href: '#/scoreboard' }, icon('chart'), t('scoreboard')), languageSwitch(), soundSwitch()),
    h(
      'div',
      { class: 'hero' },
      h('div', { class: 'fan' }, [1, 3, 0, 8, 10].map((value) => card(value))),
      h('h1', { class: 'wordmark', lang: 'en' }, h('span', {}, 'high'), h('span', {}, 'low')),
      h('p', {}, t('tagline')),
    ),
    h(
      'nav',
      { class: 'menu', 'aria-label': t('menu') },
      resume,
      h('label', { class: 'field name-field' }, t('name'), name),
      formatChoice(),
      h('button', { type: 'button', class: 'mode lead', 'data-id': 'quick', click: playQuick }, modeFace('quick', 'bolt')),
      h('a', { class: 'mode', 'data-id': 'friend', href: '#/friend' }, modeFace('friend', 'friend')),
      h('a', { class: 'mode', 'data-id': 'practice', href: '#/practice' }, modeFace('practice', 'bot')),
      h('a', { class: 'button', 'data-id': 'howto', href: '#/howto' }, icon('help'), t('howto')),
      h('a', { class: 'button', 'data-id': 'matches', href: '#/matches' }, icon('history'), t('matches')),
      relaySwitch(),
    ),
    status.element,
  );
  return { element, dispose: status.dispose };
}

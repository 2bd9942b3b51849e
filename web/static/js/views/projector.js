// What a whole room looks at: the club's best match, or a tournament from its entry to its podium. It needs no hand.

import { poll } from '../club/poll.js';
import { club } from '../club/state.js';
import { liveMatches } from '../flow/watch.js';
import { t } from '../i18n.js';
import { goUp, nameDocument } from '../router.js';
import { languageSwitch } from '../switches.js';
import { LONGEST_PAUSE, followTournament, isMissing } from '../tournament/api.js';
import { stayAwake } from '../tournament/awake.js';
import { tournamentPath } from '../tournament/state.js';
import { fill, h, iconButton, shortcutOf } from '../ui.js';
import { fullScreenButton, toggleFullScreen } from './full-screen.js';
import { matchFollower } from './projector/follower.js';
import { invitation, sceneOf } from './projector/scenes.js';
import { linkTo } from './sharing.js';
import { stateLine } from './tournament/event.js';
import { openTables } from './tournament/parts.js';
import { region } from './tournament/region.js';

/** @import { Catalog } from '../game/types.js' */
/** @import { Page } from '../router.js' */
/** @import { Tournament } from '../tournament/types.js' */
/** @import { Child } from '../ui.js' */

const LIST_REST = 3000;
/** How long each page of a long list stays. */
const PAGE_TIME = 8000;

/**
 * @param {HTMLElement} heading
 * @param {HTMLElement} line
 * @param {Child[]} content
 * @param {() => void} dispose
 * @returns {Page}
 */
function projector(heading, line, content, dispose) {
  const keepAwake = stayAwake();
  const press = (/** @type {KeyboardEvent} */ event) => shortcutOf(event) === 'f' && toggleFullScreen();
  const controls = h('div', { class: 'controls-row' }, iconButton('back', t('common.back'), { 'data-id': 'back', click: goUp }), languageSwitch(), fullScreenButton());
  keepAwake(true);
  addEventListener('keydown', press);
  return {
    element: h('div', { class: 'projector', 'data-screen': 'projector' }, h('header', {}, heading, line, controls), h('div', { class: 'projection' }, content)),
    dispose() {
      keepAwake(false);
      removeEventListener('keydown', press);
      dispose();
    },
  };
}

/** @param {Catalog} catalog */
export function clubProjector(catalog) {
  const line = h('p', { class: 'beacon state-line', 'data-id': 'state' });
  const idle = h('div', { class: 'scene' }, invitation(linkTo('/'), t('projector.play')));
  const follower = matchFollower(catalog, show);
  const polling = new AbortController();
  let count = 0;
  let lost = false;

  function show() {
    [follower.element.hidden, idle.hidden] = [!follower.match(), !!follower.match()];
    line.toggleAttribute('data-lost', lost);
    line.textContent = lost ? t('waiting.serverLost') : count ? t('projector.matches', { count }) : t('projector.quiet');
  }

  void poll(polling.signal, {
    ask: async () => ({ stamp: '', matches: await liveMatches({}, polling.signal) }),
    onAnswer({ matches }) {
      [count, lost] = [matches.length, false];
      follower.offer(matches.map(({ match }) => match));
      show();
    },
    onFailure() {
      lost = true;
      show();
      return true;
    },
    longestPause: LONGEST_PAUSE,
    rest: () => LIST_REST,
  });
  show();
  return projector(h('h1', {}, h('bdi', {}, club.name || 'highlow')), line, [follower.element, idle], () => {
    polling.abort();
    follower.dispose();
  });
}

/**
 * @param {Catalog} catalog
 * @param {string} id
 */
export function tournamentProjector(catalog, id) {
  const [heading, line, scene] = [h('h1', {}, t('tournament.one')), stateLine(), region({ class: 'scene', 'data-id': 'scene' })];
  const follower = matchFollower(catalog, show);
  const link = linkTo(tournamentPath(id));
  /** @type {Tournament | undefined} */
  let event;
  let page = 0;

  function show() {
    const [shown, match] = [event, follower.match()];
    follower.element.hidden = !match;
    if (shown) scene.show(() => sceneOf(shown, { link, match, page }));
  }

  /** @param {Tournament} latest */
  function learn(latest) {
    if (!event) {
      fill(heading, h('bdi', {}, latest.name));
      queueMicrotask(nameDocument);
    }
    event = latest;
    line.show(latest);
    follower.offer(openTables(latest).flatMap(({ state, match }) => (state === 'playing' && match) || []));
    show();
  }

  const following = followTournament(id, learn, (failure) => (event || !isMissing(failure) ? line.showLost() : scene.show(() => h('p', { class: 'trouble' }, t('tournament.missing')))));
  const timer = setInterval(() => {
    page++;
    follower.retry();
    show();
  }, PAGE_TIME);
  show();
  return projector(heading, line.element, [follower.element, scene.element], () => {
    clearInterval(timer);
    following.stop();
    follower.dispose();
  });
}

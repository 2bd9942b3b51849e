// A match against another player, from the search to the table. It all happens at /play.

import { dispossess, hasSavedMatch, newRoomCode, parseInvitation, playOnline, resumeOnline } from '../game/engine.js';
import { failureOf } from '../game/failure.js';
import { loading } from '../loader.js';
import { playerName } from '../name.js';
import { prefs } from '../prefs.js';
import { backTo, go, refresh } from '../router.js';
import { playSound } from '../sound.js';
import { failureScreen } from '../views/failure.js';
import { usualFormat } from '../views/fields.js';
import { loadingScreen, withEngine } from '../views/loading.js';
import { roomScreen } from '../views/room.js';
import { unfinishedScreen } from '../views/unfinished.js';
import { searchBadge, waitingScreen } from '../views/waiting.js';
import { endPractice, practiceScreenAt, startPractice, usualLevel } from './practice.js';
import { openSession } from './session.js';

/** @import { Failure, Listener, Settings } from '../game/types.js' */
/** @import { Kit } from '../loader.js' */
/** @import { Page } from '../router.js' */

const PLAY = '/play';
const MEANWHILE = '/play/practice';

/**
 * @typedef {object} Wish What the player asked for. The history keeps it, so that a reload keeps a room's code.
 * @property {'quick' | 'host' | 'join' | 'resume'} kind
 * @property {string} [room] a code; for a guest, an invitation as it was typed
 * @property {Partial<Settings>} [settings]
 */

/**
 * @typedef {object} Attempt
 * @property {Wish} wish
 * @property {'new' | 'starting' | 'unfinished' | 'started'} stage at 'unfinished' a saved match is in the way
 * @property {boolean} [insist] it starts even so
 * @property {import('./session.js').Session} [session]
 * @property {Failure} [failure]
 * @property {number} [online] players, once the server has told
 * @property {(online: number) => void} [showOnline]
 */

/** @type {Attempt | undefined} */
let attempt = location.hash.startsWith(`#${PLAY}`) ? { wish: history.state?.wish ?? { kind: 'resume' }, stage: 'new' } : undefined;

/**
 * @param {Wish} wish
 * @param {boolean} [insist]
 */
export function play(wish, insist) {
  abandon();
  attempt = { wish, stage: 'new', insist };
  go(PLAY);
}

export function playQuick() {
  play({ kind: 'quick', settings: { format: usualFormat() } });
}

/** @param {string} invitation */
export function joinInvitation(invitation) {
  abandon();
  attempt = { wish: { kind: 'join', room: invitation }, stage: 'new' };
  return PLAY;
}

async function moveHere() {
  await dispossess();
  play({ kind: 'resume' });
}

/** @param {{suspend: boolean}} [how] */
function abandon(how) {
  attempt?.session?.match.leave(how);
  attempt = undefined;
}

/** @param {{suspend: boolean}} [how] */
function leave(how) {
  abandon(how);
  backTo('/');
}

function cancel() {
  const cameByForm = attempt?.wish.kind === 'host' || attempt?.wish.kind === 'join';
  abandon();
  backTo(cameByForm ? '/friend' : '/');
}

/**
 * Going elsewhere ends a search or a finished match. A live one asks first.
 * @param {string} path
 */
export function mayVisit(path) {
  if (!attempt?.failure && attempt?.session?.live() && loading.kit) {
    if (path === PLAY) return true;
    loading.kit.confirmLeaving(leave);
    return false;
  }
  if (!path.startsWith(PLAY)) abandon();
  return true;
}

/** @param {Wish | undefined} wish */
function remember(wish) {
  history.replaceState({ ...history.state, wish }, '');
}

/** @param {Attempt} mine */
async function start(mine) {
  const { wish } = mine;
  mine.stage = 'starting';
  try {
    const saved = await hasSavedMatch();
    if (wish.kind === 'host') wish.room ??= await newRoomCode();
    if (wish.kind === 'join') wish.room = await parseInvitation(wish.room ?? '');
    if (attempt !== mine) return;
    if (wish.kind === 'resume' && !saved) return leave();
    if (wish.kind !== 'resume' && saved && !mine.insist) mine.stage = 'unfinished';
    else connect(mine);
  } catch (error) {
    mine.failure = failureOf(error);
  }
  if (attempt === mine) refresh();
}

/** @param {Attempt} mine */
function connect(mine) {
  const { kind, room, settings } = mine.wish;
  const open = (/** @type {Listener} */ listener) =>
    kind === 'resume' ? resumeOnline(listener) : playOnline({ name: playerName(), room, settings, existing: kind === 'join', humansOnly: prefs.humansOnly }, listener);
  const takeOver = () => {
    endPractice();
    backTo(PLAY);
  };
  mine.stage = 'started';
  remember(mine.wish);
  mine.session = openSession(PLAY, open, {
    onWaiting(online, again) {
      const roomOpened = kind === 'host' && mine.online === undefined;
      mine.online = online;
      mine.showOnline?.(online);
      if (again) remember(mine.wish);
      if (roomOpened || again) refresh();
    },
    onBegin() {
      if (kind !== 'resume') playSound('found');
      takeOver();
    },
    onFailure(failure) {
      mine.failure = failure;
      takeOver();
    },
  });
}

/**
 * @param {Attempt} mine
 * @param {Kit} kit
 * @returns {Page}
 */
function stageScreen(mine, kit) {
  const { wish, session, failure } = mine;
  if (failure) return failureScreen(failure, { back: cancel, retry: () => play(session?.begun() ? { kind: 'resume' } : wish), move: moveHere });
  if (mine.stage === 'unfinished') return unfinishedScreen({ resume: () => play({ kind: 'resume' }), insist: () => play(wish, true), cancel });
  if (mine.stage === 'new') void start(mine);
  if (!session) return loadingScreen('connecting', cancel);
  if (session.begun()) {
    remember(undefined); // from now on, a reload resumes
    return session.table(kit, { leave, again: playQuick });
  }
  if (wish.kind === 'resume') return loadingScreen('resuming', () => leave({ suspend: true }));
  if (wish.kind === 'join') return loadingScreen('joining', cancel);
  // An invitation fails until the server has opened its room.
  if (wish.kind === 'host' && mine.online === undefined) return loadingScreen('connecting', cancel);

  const format = wish.settings?.format;
  const practise = () => startPractice(MEANWHILE, { level: usualLevel(kit.catalog), settings: { format } });
  if (wish.kind === 'host') return roomScreen(wish.room ?? '', { cancel, practise });
  const screen = waitingScreen(format, { cancel, practise, restart: () => play(wish) });
  mine.showOnline = screen.showOnline;
  if (mine.online !== undefined) screen.showOnline(mine.online);
  return screen;
}

/** @param {string} path */
export function onlineScreen(path) {
  const mine = attempt;
  if (!path.startsWith(PLAY)) return undefined;
  if (!mine) return '/';
  if (path === PLAY) return withEngine((kit) => stageScreen(mine, kit));
  if (path === `${PLAY}/review`) return mine.session?.review();
  const practice = practiceScreenAt(path);
  if (!practice) return undefined;
  remember(mine.wish);
  practice.element.append(searchBadge());
  return { ...practice, translatesItself: false }; // or the table would lose the badge
}

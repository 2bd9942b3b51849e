// A match against another player, from the search to the table. It all happens at /play.

import { callBack } from '../attention.js';
import { club } from '../club/state.js';
import { dispossess, hasOpenedRoom, hasSavedMatch, newRoomCode, parseInvitation, playOnline, resumeOnline, savedRooms } from '../game/engine.js';
import { failureOf } from '../game/failure.js';
import { randomText } from '../game/holders.js';
import { t } from '../i18n.js';
import { loading } from '../loader.js';
import { playerName } from '../name.js';
import { prefs } from '../prefs.js';
import { backTo, go, refresh, replace } from '../router.js';
import { tournamentPath } from '../tournament/state.js';
import { failureScreen } from '../views/failure.js';
import { usualFormat } from '../views/fields.js';
import { loadingScreen, withEngine } from '../views/loading.js';
import { clubPart } from './club.js';
import { forgetRoom, invitesTo, ownRoom, rememberRoom } from './own-room.js';
import { endPractice, isPractisingAt, practiceScreenAt, startPractice, usualLevel } from './practice.js';
import { openSession } from './session.js';
import { confirmGettingUp, forgetTable, noteFailure, noteTable, tournamentPart } from './tournament.js';

/** @import { Failure, Frame, Listener, Settings, Wait } from '../game/types.js' */
/** @import { Kit } from '../loader.js' */
/** @import { Page } from '../router.js' */

const PLAY = '/play';
const MEANWHILE = '/play/practice';
const CLIENT_SIZE = 18;
/** The failures that the club's part of the page explains. */
const CLUB_FAILURES = ['banned', 'members_only', 'bad_invitation', 'cooling'];

/**
 * @typedef {object} Wish What the player asked for. The history keeps it, so that a reload keeps a room's code.
 * @property {'quick' | 'host' | 'join' | 'table' | 'resume'} kind
 * @property {string} [room] a code; for a guest, an invitation as it was typed
 * @property {string} [client] a host's secret, by which a later tab takes its place in the room
 * @property {Partial<Settings>} [settings]
 * @property {boolean} [rated] if absent, a host wishes an unrated match, and anybody else as they usually do
 * @property {boolean} [spectators] a host lets others watch
 * @property {{key: string, name: string, sent?: boolean}} [rival] whom a host challenges to the room
 * @property {import('../tournament/types.js').Sitting} [table] of a tournament
 * @property {string} [from] the path that cancelling leads back to
 */

/**
 * @typedef {object} Attempt
 * @property {Wish} wish
 * @property {'new' | 'starting' | 'unfinished' | 'started'} stage at 'unfinished' a saved match is in the way
 * @property {boolean} [insist] it starts even so
 * @property {import('./session.js').Session} [session]
 * @property {Failure} [failure]
 * @property {Wait} [wait] once the server has answered
 * @property {(wait: Wait) => void} [showWait]
 * @property {() => void} [withdraw] the challenge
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

/**
 * Plays in the present screen's place in the history.
 * @param {Wish} wish
 */
export function playInstead(wish) {
  if (!history.state.trail.length) {
    replace('/'); // or Back would leave the page without asking
    return play(wish);
  }
  abandon();
  attempt = { wish, stage: 'new' };
  replace(PLAY);
}

/**
 * What this tab is about, for whoever would take the player elsewhere.
 * @returns {{stage: 'waiting' | 'playing' | 'over' | 'failed', table?: Wish['table']} | undefined}
 */
export function engagement() {
  if (!attempt) return undefined;
  const { wish, session, failure, wait } = attempt;
  const playing = session?.begun() || (wish.kind === 'resume' && !wait);
  return { stage: failure ? 'failed' : session?.decided() ? 'over' : playing ? 'playing' : 'waiting', table: wish.table };
}

/**
 * @param {Wish} [wish]
 * @returns {Wish} for the rest of its match
 */
const resuming = (wish) => ({ kind: 'resume', table: wish?.table });

async function moveMatchHere() {
  await dispossess('match');
  play(resuming(attempt?.wish));
}

/** @param {Wish} wish of the room that this browser has open */
export async function moveRoomHere(wish) {
  await dispossess('search');
  play(wish);
}

/** @param {Frame} last of the match before */
function playAgain(last) {
  if (!last.in_room && !last.club?.tournament) return playQuick();
  abandon();
  backTo(last.club?.tournament ? tournamentPath(last.club.tournament) : '/friend');
}

/** @param {{suspend: boolean}} [how] */
function abandon(how) {
  if (attempt?.wish.kind === 'host' && attempt.session && !attempt.failure) forgetRoom(attempt.wish);
  if (attempt) endPractice(MEANWHILE);
  attempt?.withdraw?.();
  attempt?.session?.match.leave(how);
  attempt = undefined;
}

/** @param {{suspend: boolean}} [how] */
export function leave(how) {
  const table = attempt?.session?.decided() ? undefined : attempt?.wish.table;
  abandon(how);
  backTo(table ? tournamentPath(table.tournament) : '/');
}

function cancel() {
  if (attempt?.wish.table) return leave();
  const cameByForm = attempt?.wish.kind === 'host' || attempt?.wish.kind === 'join';
  const from = attempt?.wish.from;
  abandon();
  backTo(from ?? (cameByForm ? '/friend' : '/'));
}

/**
 * Going elsewhere ends a search or a finished match. A live one asks first, as does a tournament's table.
 * @param {string} path
 */
export function mayVisit(path) {
  if (attempt?.wish.room && !attempt.failure && invitesTo(path, attempt.wish.room)) return false; // it is here already
  if (!attempt?.failure && attempt?.session?.live() && loading.kit) {
    if (path === PLAY) return true;
    loading.kit.confirmLeaving(leave);
    return false;
  }
  if (path.startsWith(PLAY)) return true;
  const { stage, table } = engagement() ?? {};
  if (table && stage === 'waiting') confirmGettingUp(table);
  else abandon();
  return !attempt;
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
    if (wish.kind === 'host' && !wish.room) Object.assign(wish, { room: await newRoomCode(), client: randomText(CLIENT_SIZE) });
    if (wish.kind === 'join') wish.room = await parseInvitation(wish.room ?? '');
    const inTheWay = wish.kind !== 'resume' && !mine.insist && (await hasSavedMatch());
    if (wish.room && !mine.insist && (await savedRooms()).includes(wish.room)) wish.kind = 'resume';
    const spare = wish.kind === 'join' && (ownRoom()?.room === wish.room || (await hasOpenedRoom(wish.room ?? '')));
    if (attempt !== mine) return;
    if (inTheWay && wish.kind !== 'resume') mine.stage = 'unfinished';
    else connect(mine, spare);
  } catch (error) {
    mine.failure = failureOf(error);
  }
  if (attempt === mine) refresh();
}

function takeOver() {
  endPractice(MEANWHILE);
  backTo(PLAY);
}

/**
 * Invites the rival to the room, which is open by now, and closes it if they will not come.
 * @param {Attempt} mine
 */
async function challenge(mine) {
  const part = await clubPart.load();
  if (attempt !== mine || mine.failure || mine.session?.begun()) return;
  mine.withdraw = part?.challenge(mine.wish, {
    onSent: () => remember(mine.wish),
    onRefused(failure) {
      forgetRoom(mine.wish);
      mine.session?.match.leave();
      mine.failure = failure;
      takeOver();
    },
  });
}

/**
 * @param {Attempt} mine
 * @param {boolean} spare
 */
function connect(mine, spare) {
  const { kind, room, client, table, settings, spectators, rated = kind !== 'host' && club.rated } = mine.wish;
  const open = (/** @type {Listener} */ listener) =>
    kind === 'resume' ? resumeOnline(listener) : playOnline({ name: playerName(), room, client, settings, existing: kind === 'join', humansOnly: prefs.humansOnly, rated, spectators, spare }, listener);
  mine.stage = 'started';
  remember(mine.wish);
  mine.session = openSession(PLAY, open, {
    onWaiting(wait, again) {
      const first = kind !== 'quick' && kind !== 'table' && !mine.wait;
      mine.wait = wait;
      forgetTable(table);
      mine.showWait?.(wait);
      if (kind === 'host') rememberRoom(mine.wish);
      if (first && mine.wish.rival) void challenge(mine);
      if (again) remember(mine.wish);
      if (first || again) refresh();
    },
    onBegin({ players, view }) {
      if (kind === 'host') forgetRoom(mine.wish);
      mine.withdraw?.();
      delete mine.wish.rival; // if they leave before the match, it is a room like any other
      if (kind !== 'resume') callBack(t('attention.here', { name: players[1 - view.seat].name }));
      takeOver();
    },
    onFrame: (frame) => noteTable(frame, table),
    onFailure(failure) {
      if (failure.code === 'nothing_saved') return leave();
      if (!mine.session?.decided()) forgetTable(table);
      if (noteFailure(failure, table)) return leave();
      mine.withdraw?.();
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
  const { rival, table } = wish;
  const retry = () => play(session?.begun() ? resuming(wish) : { ...wish, rival: rival && { ...rival, sent: false } });
  if (failure && (CLUB_FAILURES.includes(failure.code) || (rival && mine.wait))) return clubPart.screen((part) => part.refusalScreen(failure, { back: cancel, retry }, rival?.name));
  if (failure) return failureScreen(failure, { back: cancel, retry, move: moveMatchHere });
  const giveUp = () => (table ? confirmGettingUp(table) : cancel());
  if (mine.stage === 'unfinished') return kit.unfinishedScreen({ resume: () => play({ kind: 'resume' }), insist: () => play(wish, true), cancel: giveUp });
  if (mine.stage === 'new') void start(mine);
  if (!session) return loadingScreen('connecting', giveUp);
  if (session.begun()) {
    remember(table && resuming(wish)); // from now on, a reload resumes
    return session.table(kit, { leave, again: playAgain });
  }
  if (wish.kind === 'resume' && !mine.wait) return loadingScreen('resuming', () => leave({ suspend: true }));
  // An invitation fails until the server has opened its room.
  if (wish.kind !== 'quick' && !table && !mine.wait) return loadingScreen(wish.kind === 'host' ? 'connecting' : 'joining', cancel);

  const format = wish.settings?.format;
  const practise = () => (isPractisingAt(MEANWHILE) ? go(MEANWHILE) : startPractice(MEANWHILE, { level: usualLevel(kit.catalog), settings: { format } }));
  if (table) return tournamentPart.screen((part) => following(mine, part.tableWaitScreen(table, { cancel: giveUp, practise })));
  if (rival) return clubPart.screen((part) => following(mine, part.challengeScreen(rival.name, format, { cancel, practise })));
  if (wish.kind === 'host') return following(mine, kit.roomScreen(wish.room ?? '', { cancel, practise }));
  if (wish.kind === 'quick') return following(mine, kit.waitingScreen(format, { cancel, practise, restart: () => play(wish) }));
  return following(mine, kit.guestScreen({ cancel, practise }));
}

/**
 * Keeps something on show up to date with the search.
 * @template {{showWait: (wait: Wait) => void}} Shown
 * @param {Attempt} mine
 * @param {Shown} shown
 */
function following(mine, shown) {
  mine.showWait = shown.showWait;
  if (mine.wait) shown.showWait(mine.wait);
  return shown;
}

/** @param {string} path */
export function onlineScreen(path) {
  const mine = attempt;
  if (!path.startsWith(PLAY)) return undefined;
  if (!mine) return '/';
  if (mine.stage === 'new') remember(mine.wish); // for a reload while the engine loads
  if (path === PLAY) return withEngine((kit) => stageScreen(mine, kit));
  if (path === `${PLAY}/review`) return mine.session?.review();
  const practice = mine.session && practiceScreenAt(path);
  if (!practice || !loading.kit) return undefined;
  remember(mine.wish);
  practice.element.append(following(mine, loading.kit.searchBadge()).element);
  return { ...practice, translatesItself: false }; // or the table would lose the badge
}

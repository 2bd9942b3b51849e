// Takes the player to each of their tables, from wherever they are in the page.

import { callBack } from '../attention.js';
import { serverNow } from '../club/api.js';
import { engagement, leave, play } from '../flow/online.js';
import { savedRooms } from '../game/engine.js';
import { failure } from '../game/failure.js';
import { randomText } from '../game/holders.js';
import { t } from '../i18n.js';
import { currentPath } from '../router.js';
import { announce } from '../ui.js';
import { nameOf } from '../views/club/parts.js';
import { watched } from '../watched.js';
import { askSeat } from './api.js';
import { isAttendant } from './attendant.js';
import { stayAwake } from './awake.js';
import { followAnew, followHere, seatNews, seats } from './seats.js';
import { entries, listed, setEntries, tableId } from './state.js';

/** @import { Wish } from '../flow/online.js' */
/** @import { Seat, Sitting } from './types.js' */

const BEAT = 500;
const CLIENT_SIZE = 18;
/** How long the end of a match stays on show, if the next table can spare the time. */
const GLANCE = 5000;
const TIME_TO_SIT = 20_000;
const FIRST_PAUSE = 2000;
const LONGEST_PAUSE = 16_000;

/** A table that wants the player, who is not being taken there. */
export const summons = watched({ table: /** @type {Sitting | undefined} */ (undefined) });

/** @type {Map<string, {since: number, notBefore: number, pause: number, seen?: boolean}>} by table; a seen one has had its match on show */
const visits = new Map();
let overSince = 0;
let steering = false;

/** @param {Sitting} table */
function visitOf(table) {
  const visit = visits.get(tableId(table)) ?? { since: 0, notBefore: 0, pause: FIRST_PAUSE };
  visits.set(tableId(table), visit);
  return visit;
}

/**
 * @param {string} id
 * @param {Seat} seat
 * @param {string[]} saved the rooms of the matches in progress
 * @returns {Wish & {table: Sitting} | undefined} the way to its table, if this browser has any business there
 */
function wishFor(id, { name, round, table: at, room, settings, deadline }, saved) {
  if (!at?.opponent || at.state === 'done') return undefined;
  const table = { tournament: id, name, round, opponent: nameOf(at.opponent), deadline };
  const begun = listed('begun').includes(tableId(table));
  if (room ? saved.includes(room) : begun && saved.includes(entries.room)) return { kind: 'resume', table };
  return room && !begun ? { kind: 'table', table, room, settings, rated: true } : undefined;
}

/**
 * @param {Wish} wish
 * @param {string[]} saved
 */
function sit(wish, saved) {
  // An earlier table's match is over, whatever this browser has saved of it.
  const stale = wish.kind === 'table' && saved.includes(entries.room);
  setEntries({ seated: true, room: wish.room ?? entries.room, client: entries.client || randomText(CLIENT_SIZE) });
  scrollTo(0, 0); // where the player will return to, and read how they stand
  play({ ...wish, client: entries.client }, stale);
}

/**
 * Says whether what the player is doing may be cut short for a table.
 * @param {Sitting} table
 */
function mayInterrupt(table) {
  const now = engagement();
  if (now?.stage === 'waiting') return !now.table || isClosed(now.table);
  if (now?.stage === 'over') return Date.now() - overSince > GLANCE || Date.parse(table.deadline ?? '') - serverNow() < TIME_TO_SIT;
  // The tournament has gone on, so this match has been ruled on, and only the word is late.
  if (now?.stage === 'playing') return now.table?.tournament === table.tournament && Date.now() - visitOf(table).since > GLANCE;
  return true;
}

/**
 * @param {Wish & {table: Sitting}} wish
 * @param {string[]} saved
 * @returns {boolean} whether the player has gone there
 */
function usher(wish, saved) {
  const { table, kind } = wish;
  const visit = visitOf(table);
  const news = !visit.since && kind === 'table';
  visit.since ||= Date.now();
  // Whoever has stepped away from a match is not dragged back to it.
  const goes = !(kind === 'resume' && visit.seen) && Date.now() >= visit.notBefore && mayInterrupt(table);
  if (goes) {
    visit.seen ||= kind === 'resume';
    sit(wish, saved);
  }
  if (news) {
    const call = t('tournament.call', { round: table.round, name: table.opponent });
    callBack(call);
    announce(call);
  }
  return goes;
}

/** @param {Sitting} table */
function isClosed({ tournament, round }) {
  const seat = seats.get(tournament);
  return seat ? seat.round !== round || seat.table?.state === 'done' : !listed('entered').includes(tournament);
}

async function steer() {
  const due = () => [...seats].filter(([, seat]) => seat.status === 'active' && seat.table && seat.table.state !== 'done');
  const saved = due().length && engagement()?.stage !== 'playing' ? await savedRooms() : [];
  const now = engagement();
  if (!now && currentPath().startsWith('/play')) return; // the history is still on its way back
  overSince = now?.stage === 'over' ? overSince || Date.now() : 0;
  if (now?.table && now.stage === 'playing') visitOf(now.table).seen = true;
  const seated = now?.stage === 'playing' || (now?.stage === 'waiting' && !!now.table);
  if (isAttendant() && seated !== entries.seated) setEntries({ seated });

  const here = now?.table && now.stage !== 'over' && tableId(now.table);
  const wish = due().map(([id, seat]) => wishFor(id, seat, saved)).find((one) => one && tableId(one.table) !== here);
  const went = wish && usher(wish, saved);
  if (!went && now?.table && now.stage === 'waiting' && isClosed(now.table)) leave();
  summons.set({ table: went || overSince ? undefined : wish?.table });
}

async function steerOnce() {
  if (steering) return;
  steering = true;
  await steer().finally(() => (steering = false));
}

/**
 * Goes to the table at the player's own wish, though another tab or device be there.
 * @param {string} id
 */
export async function goToTable(id) {
  const [seat, saved] = await Promise.all([askSeat(id), savedRooms()]);
  const wish = wishFor(id, seat, saved);
  followHere(id);
  if (!wish) throw failure('not_here', '');
  visitOf(wish.table).since ||= Date.now();
  sit(wish, saved);
}

/**
 * @param {Sitting} table
 * @param {boolean} again after a while, if the seat still says so; or else only at the player's wish
 */
export function turnedAway(table, again) {
  const visit = visitOf(table);
  visit.notBefore = again ? Date.now() + visit.pause : Infinity;
  visit.pause = Math.min(LONGEST_PAUSE, 2 * visit.pause);
  followAnew(table.tournament);
}

export function startUsher() {
  const keepAwake = stayAwake();
  seatNews.watch(() => {
    keepAwake([...seats.values()].some(({ state, status }) => state !== 'finished' && status === 'active'));
    void steerOnce();
  });
  setInterval(() => (entries.entered || summons.values.table) && steerOnce(), BEAT);
}

// The player's seat in each tournament that they have entered, as the attendant hears of it.

import { poll } from '../club/poll.js';
import { playerName } from '../name.js';
import { watched } from '../watched.js';
import { LONGEST_PAUSE, askSeat, takeSeat } from './api.js';
import { attend, isAttendant } from './attendant.js';
import { listed, setListed, watchEntries } from './state.js';

/** @import { Seat } from './types.js' */

/** A browser has only six connections to a server, so further seats are asked for now and then. */
const MAX_HELD = 2;
const UNHELD_REST = 3000;
/** After these there is no seat to follow. */
const FINAL = ['not_found', 'stranger', 'banned'];

/** @type {Map<string, Seat>} by tournament; none while the server does not answer */
export const seats = new Map();
export const seatNews = watched({});

/** @type {Map<string, AbortController>} */
const polls = new Map();
/** @type {Set<string>} the tournaments that have yet to hear that the player has stepped out */
const pausing = new Set();

/**
 * @param {string} id
 * @param {Seat} [seat]
 */
function learn(id, seat) {
  if (seat) seats.set(id, seat);
  else seats.delete(id);
  seatNews.set({});
  if (seat && (seat.state === 'finished' || ['none', 'withdrawn', 'removed'].includes(seat.status))) setListed('entered', id, false);
}

/**
 * @param {string} id
 * @param {string} seen
 * @param {AbortSignal} signal
 */
async function askNext(id, seen, signal) {
  if (!pausing.has(id)) return askSeat(id, { query: { seen: isHeld(id) ? seen : '' }, signal });
  const seat = await askSeat(id, { method: 'PUT', json: { paused: true }, signal });
  pausing.delete(id);
  return seat;
}

/** @param {string} id */
const isHeld = (id) => listed('entered').slice(-MAX_HELD).includes(id);

/**
 * Forgets a seat, which may be stale, and asks for it.
 * @param {string} id
 */
export function followAnew(id) {
  polls.get(id)?.abort();
  polls.delete(id);
  learn(id);
  if (!isAttendant() || !listed('entered').includes(id)) return;
  const polling = new AbortController();
  polls.set(id, polling);
  void poll(polling.signal, {
    ask: (seen) => askNext(id, seen, polling.signal),
    onAnswer: (seat) => learn(id, seat),
    onFailure({ code }) {
      if (!['no_server', 'club_down', 'too_fast'].includes(code)) pausing.delete(id);
      learn(id);
      if (FINAL.includes(code)) setListed('entered', id, false);
      return true;
    },
    longestPause: LONGEST_PAUSE,
    rest: () => (isHeld(id) ? 0 : UNHELD_REST),
  });
}

function followEntries() {
  const wanted = isAttendant() ? listed('entered') : [];
  for (const id of new Set([...polls.keys(), ...wanted])) if (polls.has(id) !== wanted.includes(id)) followAnew(id);
}

export function startFollowingSeats() {
  const wake = () => document.hidden || [...polls.keys()].forEach(followAnew); // a phone that slept has lost its connections
  watchEntries(followEntries);
  addEventListener('online', wake);
  document.addEventListener('visibilitychange', wake);
}

/**
 * Has this tab follow a seat from now on.
 * @param {string} id
 */
export function followHere(id) {
  attend();
  setListed('entered', id, true);
  followAnew(id);
}

/**
 * Enters the player, or brings them back.
 * @param {string} id
 */
export async function enter(id) {
  pausing.delete(id);
  await takeSeat(id, playerName());
  followHere(id);
}

/**
 * Pauses the player, as soon as the server can be told.
 * @param {string} id
 */
export function stepOut(id) {
  pausing.add(id);
  followHere(id);
}

/** @param {string} id */
export async function withdraw(id) {
  pausing.delete(id);
  await askSeat(id, { method: 'DELETE' });
  setListed('entered', id, false);
}

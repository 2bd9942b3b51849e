// The way into tournaments. Only a player who has entered one, or who opens one of their screens, fetches the rest.

import { loading, watchLoading } from '../loader.js';
import { entries, setListed, tableId, watchEntries } from '../tournament/state.js';
import { lazyPart } from './lazy.js';

/** @import { Failure, Frame } from '../game/types.js' */
/** @import { Sitting } from '../tournament/types.js' */

/** The failures at a table after which the player's seat knows best what to do. */
const PASSING = ['no_table', 'room_full', 'replaced', 'no_server', 'no_hello', 'shutting_down', 'club_down'];

export const tournamentPart = lazyPart('tournament', () => import('../views/tournament.js'));

let lapsedIn = '';

export function startTournaments() {
  const wake = () => entries.entered && loading.kit && tournamentPart.load();
  watchEntries(wake);
  watchLoading(wake);
}

/**
 * Learns from an online match. A player whose clock has lost it is paused, so that the next opponent does not wait for an empty chair.
 * @param {Frame} frame
 * @param {Sitting} [table]
 */
export function noteTable({ match, club, result, view }, table) {
  const undone = result && (result.winner < 0 || club?.why === 'aborted'); // the table may wait again
  if (table && match) setListed('begun', tableId(table), !undone);
  const id = club?.tournament;
  if (!id || result?.cause !== 'lapses' || result.winner === view.seat || lapsedIn === match) return;
  lapsedIn = match;
  void tournamentPart.load().then((part) => part?.stepOut(id));
}

/** @param {Sitting} [table] whose match has come to nothing, so that it may be joined again */
export const forgetTable = (table) => table && setListed('begun', tableId(table), false);

/**
 * Learns of a failure, and says whether it only leads back to the tournament.
 * @param {Failure} failure
 * @param {Sitting} [table]
 */
export function noteFailure({ code }, table) {
  if (!table) return false;
  const passing = PASSING.includes(code);
  // Two devices would take the table from each other for ever.
  void tournamentPart.load().then((part) => part?.turnedAway(table, passing && code !== 'replaced'));
  return passing;
}

/** @param {Sitting} table that waits for the opponent */
export const confirmGettingUp = (table) => void tournamentPart.load().then((part) => part?.confirmGettingUp(table));

/** @param {string} path */
export const tournamentScreenAt = (path) => (/^\/(tournaments?|projector)(\/|$)/.test(path) ? tournamentPart.screen(({ screenAt }) => screenAt(path)) : undefined);

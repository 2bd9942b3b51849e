// Asks the routes of docs/tournament-api.md.

import { ask } from '../club/api.js';
import { askAsMember, logIn } from '../club/login.js';
import { poll } from '../club/poll.js';

/** @import { Asking } from '../club/api.js' */
/** @import { Failure } from '../game/types.js' */
/** @import { Heading, Seat, Tournament } from './types.js' */

/** A table waits for only so long, also after the server has been away. */
export const LONGEST_PAUSE = 4000;
/** In milliseconds for each player and round: the whole of it comes with every result. */
const REST = 0.5;

/** @type {Tournament | undefined} so that a screen which is built anew need not wait */
let latest;

/** @param {string} id */
export const routeOf = (id) => `/tournaments/${id}`;

/**
 * @param {any} answer which leaves out what is empty
 * @returns {Tournament}
 */
function take(answer) {
  /** @type {Tournament['players']} */
  const players = (answer.players ?? []).map((/** @type {any} */ one) => ({ ...one, points: one.points ?? 0, results: one.results ?? [], tie_breaks: one.tie_breaks ?? [] }));
  const rounds = (answer.rounds ?? []).map((/** @type {any[] | null} */ tables) => (tables ?? []).map((table) => ({ ...table, players: table.players?.filter(Boolean) ?? [] })));
  return (latest = { ...answer, players, rounds, tie_breaks: answer.tie_breaks ?? [], byKey: new Map(players.map((player) => [player.key, player])) });
}

/**
 * Makes the key known to the club first, which only entering and organising may do.
 * @param {string} route
 * @param {Asking} asking
 */
async function askAsNewcomer(route, asking) {
  await logIn({ join: true });
  return askAsMember(route, asking);
}

/**
 * @param {string} [next]
 * @returns {Promise<{tournaments?: Heading[], next?: string}>}
 */
export const listTournaments = (next) => ask('/tournaments', { query: { next } });

/** @param {object} plan */
export const createTournament = async (plan) => take(await askAsNewcomer('/tournaments', { json: plan }));

/**
 * @param {string} id
 * @param {{action: string} & Record<string, unknown>} action
 */
export const organise = async (id, action) => take(await askAsMember(`${routeOf(id)}/actions`, { json: action }));

/**
 * @param {string} id
 * @param {Asking} [asking]
 * @returns {Promise<Seat>}
 */
export const askSeat = (id, asking) => askAsMember(`${routeOf(id)}/seat`, asking);

/**
 * @param {string} id
 * @param {string} name
 * @returns {Promise<Seat>}
 */
export const takeSeat = (id, name) => askAsNewcomer(`${routeOf(id)}/seat`, { method: 'PUT', json: { name } });

/** @param {Failure} failure */
export const isMissing = ({ code }) => ['not_found', 'bad_request', 'no_club'].includes(code);

/**
 * Tells of a tournament while the tab is in sight, starting with what is known already.
 * @param {string} id
 * @param {(event: Tournament) => void} onNews
 * @param {(failure: Failure) => void} onFailure it goes on trying, unless there is no such tournament
 */
export function followTournament(id, onNews, onFailure) {
  let polling = new AbortController();

  function freshen() {
    polling.abort();
    const { signal } = (polling = new AbortController());
    if (document.hidden) return;
    void poll(signal, {
      ask: (seen) => ask(routeOf(id), { query: { seen }, signal }),
      onAnswer: (answer) => onNews(take(answer)),
      onFailure(failure) {
        onFailure(failure);
        return !isMissing(failure) || latest?.id === id; // a proxy may answer for a server that restarts
      },
      longestPause: LONGEST_PAUSE,
      rest: ({ players, rounds }) => REST * (players?.length ?? 0) * (1 + (rounds?.length ?? 0)),
    });
  }

  document.addEventListener('visibilitychange', freshen);
  if (latest?.id === id) onNews(latest);
  freshen();
  return {
    freshen: () => void (polling.signal.aborted || freshen()),
    stop() {
      document.removeEventListener('visibilitychange', freshen);
      polling.abort();
    },
  };
}

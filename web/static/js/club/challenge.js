// A challenge is an invitation to a rated room, which the club delivers.

import { play } from '../flow/online.js';
import { failureOf } from '../game/failure.js';
import { currentPath } from '../router.js';
import { keyInPath } from './api.js';
import { followSent } from './inbox.js';
import { askAsMember } from './login.js';
import { club } from './state.js';

/** @import { Failure } from '../game/types.js' */
/** @import { Challenge, Member } from './types.js' */

/** @type {Promise<unknown>} One request at a time, or a withdrawal could end the next challenge. */
let turn = Promise.resolve();

/** @param {() => Promise<unknown>} request */
function inTurn(request) {
  const done = turn.then(request);
  turn = done.catch(() => {});
  return done;
}

/** @param {string} sender */
const end = (sender) => askAsMember(`/challenges/${keyInPath(sender)}`, { method: 'DELETE' });

const here = () => (currentPath().startsWith('/play') ? '/' : currentPath());

/**
 * @param {Member} rival
 * @param {string} format
 */
export const startChallenge = ({ key, name }, format) => play({ kind: 'host', rated: true, settings: { format }, rival: { key, name }, from: here() });

/** @param {Challenge} challenge */
export const accept = ({ room }) => play({ kind: 'join', rated: true, room, from: here() });

/**
 * If the server does not hear of it, the challenge lapses.
 * @param {Challenge} challenge
 */
export const decline = ({ from }) => void inTurn(() => end(from.key));

/**
 * Sends the challenge of a room that is open, unless that was done before a reload.
 * @param {import('../flow/online.js').Wish} wish
 * @param {{onSent: () => void, onRefused: (failure: Failure) => void}} hooks
 * @returns {() => void} withdraws it
 */
export function challenge({ room, settings, rival }, { onSent, onRefused }) {
  let over = false;
  let stopFollowing = () => {};

  /** @returns {boolean} whether it was still going */
  function stop() {
    stopFollowing();
    return !over && (over = true);
  }

  /** @param {Challenge} [sent] */
  function follow(sent) {
    const code = sent?.room !== room ? 'lapsed' : sent?.declined && 'declined';
    if (code && stop()) onRefused({ code, message: '' });
  }

  const sending = inTurn(async () => rival?.sent || askAsMember('/challenges', { json: { to: rival?.key, room, format: settings?.format } }));
  sending.then(
    () => {
      if (over || !rival) return;
      rival.sent = true;
      onSent();
      stopFollowing = followSent(follow);
    },
    (error) => stop() && onRefused(failureOf(error)),
  );
  return () => void (stop() && inTurn(() => sending.then(() => end(club.key))));
}

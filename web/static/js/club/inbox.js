// Keeps a player online, and hears of challenges, while there is somebody to see them.

import { tableOnShow } from '../flow/session.js';
import { watched } from '../watched.js';
import { askAsMember } from './login.js';
import { poll } from './poll.js';
import { club, watchClub } from './state.js';

/** @import { Challenge } from './types.js' */

const LONGEST_PAUSE = 30_000;

export const inbox = watched({ challenges: /** @type {Challenge[]} */ ([]) });

/** @type {AbortController | undefined} */
let polling;
/** @type {((sent?: Challenge) => void) | undefined} */
let follower;

/** @param {AbortSignal} signal */
function listen(signal) {
  return poll(signal, {
    ask: (seen) => askAsMember('/inbox', { query: { seen }, signal }),
    onAnswer({ challenges, sent }) {
      inbox.set({ challenges: challenges ?? [] });
      follower?.(sent ?? undefined);
    },
    onFailure({ code }) {
      inbox.set({ challenges: [] });
      return code !== 'banned';
    },
    longestPause: LONGEST_PAUSE,
  });
}

/** @param {boolean} [anew] drops a question that is out, whose answer may be stale */
function steer(anew) {
  const wanted = !!follower || (club.exists && club.known && club.listed && !document.hidden && !tableOnShow.values.live);
  if (wanted === !!polling && !anew) return;
  polling?.abort();
  polling = wanted ? new AbortController() : undefined;
  if (polling) void listen(polling.signal);
  else inbox.set({ challenges: [] });
}

export function startInbox() {
  const follow = () => steer();
  let { key } = club;
  watchClub(() => {
    const replaced = !!key && key !== club.key;
    key = club.key;
    steer(replaced);
  });
  tableOnShow.watch(follow);
  document.addEventListener('visibilitychange', follow);
  addEventListener('online', () => steer(true));
  follow();
}

/**
 * Follows the challenge that the player has just sent, even from a hidden tab.
 * @param {NonNullable<typeof follower>} watcher
 * @returns {() => void} stops following
 */
export function followSent(watcher) {
  follower = watcher;
  steer(true);
  return () => {
    if (follower === watcher) follower = undefined;
    steer();
  };
}

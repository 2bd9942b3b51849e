// Keeps a player online, and hears of challenges, while there is somebody to see them.

import { tableOnShow } from '../flow/session.js';
import { failureOf } from '../game/failure.js';
import { watched } from '../watched.js';
import { askAsMember } from './login.js';
import { club, watchClub } from './state.js';

/** @import { Challenge } from './types.js' */

/** Between two questions, in case something answers them all at once. */
const BREATH = 250;
const FIRST_PAUSE = 2000;
const LONGEST_PAUSE = 30_000;

export const inbox = watched({ challenges: /** @type {Challenge[]} */ ([]) });

/** @type {AbortController | undefined} */
let polling;
/** @type {((sent?: Challenge) => void) | undefined} */
let follower;

/** @param {AbortSignal} signal */
async function poll(signal) {
  for (let seen = '', pause = BREATH; !signal.aborted; await new Promise((resolve) => setTimeout(resolve, pause))) {
    try {
      const { stamp, challenges, sent } = await askAsMember('/inbox', { query: { seen }, signal });
      if (signal.aborted) return;
      [seen, pause] = [stamp, BREATH];
      inbox.set({ challenges: challenges ?? [] });
      follower?.(sent ?? undefined);
    } catch (error) {
      if (signal.aborted) return;
      inbox.set({ challenges: [] });
      if (failureOf(error).code === 'banned') return;
      [seen, pause] = ['', Math.min(LONGEST_PAUSE, Math.max(FIRST_PAUSE, 2 * pause))];
    }
  }
}

/** @param {boolean} [anew] drops a question that is out, whose answer may be stale */
function steer(anew) {
  const wanted = !!follower || (club.exists && club.known && club.listed && !document.hidden && !tableOnShow.values.live);
  if (wanted === !!polling && !anew) return;
  polling?.abort();
  polling = wanted ? new AbortController() : undefined;
  if (polling) void poll(polling.signal);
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

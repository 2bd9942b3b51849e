// A match against the bot. It waits while the player looks at other screens.

import { practise } from '../game/engine.js';
import { playerName } from '../name.js';
import { prefs } from '../prefs.js';
import { go, goUp } from '../router.js';
import { failureScreen } from '../views/failure.js';
import { withEngine } from '../views/loading.js';
import { openSession } from './session.js';

/** @import { Catalog, Failure, Settings } from '../game/types.js' */

/** @typedef {{level: string, seed?: string, settings?: Partial<Settings>, guided?: boolean}} Options */

/** @type {{session: import('./session.js').Session, options: Options, failure?: Failure} | undefined} */
let current;

/**
 * The level played last, or else a middling one.
 * @param {Catalog} catalog
 */
export function usualLevel({ levels }) {
  return levels.includes(prefs.level) ? prefs.level : levels[Math.floor(levels.length / 2)];
}

/**
 * @param {string} path where its table is to be
 * @param {Options} options
 */
export function startPractice(path, options) {
  endPractice();
  const session = openSession(path, (listener) => practise({ name: playerName(), ...options }, listener), {
    onBegin: () => go(path),
    onFailure(failure) {
      current = { session, options, failure };
      go(path);
    },
  });
  current = { session, options };
}

export function endPractice() {
  current?.session.match.leave();
  current = undefined;
}

/** @param {string} path */
export function isPractisingAt(path) {
  return current?.session.path === path && !current.failure && current.session.live();
}

/** @param {string} path */
export function practiceScreenAt(path) {
  if (!current) return undefined;
  const { session, options, failure } = current;
  if (path === `${session.path}/review`) return session.review();
  if (path !== session.path) return undefined;
  const again = () => startPractice(path, { ...options, seed: undefined });
  const leave = () => {
    endPractice();
    goUp();
  };
  return failure ? failureScreen(failure, { back: leave, retry: again }) : withEngine((kit) => session.table(kit, { leave, again }));
}

// Exercises: the day's puzzle at /puzzle, another at /puzzle/SEED, and a review's mistakes below its own path.

import { drill } from '../game/engine.js';
import { playerName } from '../name.js';
import { backTo, currentPath, go, goUp, refreshAt, replace } from '../router.js';
import { failureScreen } from '../views/failure.js';
import { usualFormat } from '../views/fields.js';
import { loadingScreen, withEngine } from '../views/loading.js';
import { openSession } from './session.js';

/** @import { Failure } from '../game/types.js' */

const PUZZLE = /^\/puzzle(?:\/([^/]*))?$/;
const RETRY = '/retry';

/** @type {{session: import('./session.js').Session, failure?: Failure} | undefined} */
let current;

/**
 * @param {string} path
 * @param {Parameters<typeof drill>[0]} options
 */
function open(path, options) {
  const show = () => refreshAt(session.path);
  let seed = '';
  const session = openSession(path, (listener) => drill(options, listener), {
    onBegin: show,
    onFrame({ puzzle = '' }) {
      const isNext = seed && seed !== puzzle;
      seed = puzzle;
      if (isNext) replace((session.path = `/puzzle/${encodeURIComponent(puzzle)}`)); // for a reload, or a friend
    },
    onFailure(failure) {
      current = { session, failure };
      show();
    },
  });
  current = { session };
}

function close() {
  current?.session.match.leave();
  current = undefined;
}

/**
 * @param {number} review
 * @param {number} lesson
 */
export function retry(review, lesson) {
  const path = currentPath() + RETRY;
  close();
  open(path, { review, lesson });
  go(path);
}

/** @param {string} [written] in an address */
function seedIn(written = '') {
  try {
    return decodeURIComponent(written);
  } catch {
    return written;
  }
}

/** @param {string} path */
export function drillScreenAt(path) {
  const puzzle = PUZZLE.exec(path);
  if (current?.session.path !== path) {
    close();
    if (puzzle) open(path, { name: playerName(), seed: seedIn(puzzle[1]), format: usualFormat() });
  }
  if (!current) return path.endsWith(RETRY) ? path.slice(0, -RETRY.length) || '/' : undefined; // a reload has lost the review
  const { session, failure } = current;
  const leave = puzzle ? () => backTo('/') : goUp;
  if (failure) return failureScreen(failure, { back: leave });
  return withEngine((kit) => (session.begun() ? session.table(kit, { leave, again: leave }) : loadingScreen('loading', leave)));
}

// A match against the bot. It is kept after every move, under its table's path, so
// that it waits while the player looks at other screens, and outlives a reload.

import { practise } from '../game/engine.js';
import { playerName } from '../name.js';
import { prefs } from '../prefs.js';
import { go, goUp, refreshAt } from '../router.js';
import { readJSON, writeText } from '../stored.js';
import { failureScreen } from '../views/failure.js';
import { loadingScreen, withEngine } from '../views/loading.js';
import { openSession } from './session.js';

/** @import { Catalog, Failure, Settings } from '../game/types.js' */

/** @typedef {{level: string, seed?: string, settings?: Partial<Settings>, guided?: boolean}} Options */

/** @type {{session: import('./session.js').Session, options: Options, failure?: Failure} | undefined} */
let current;

/** @param {string} path */
const keyOf = (path) => `highlow.practice${path}`;

/**
 * The level played last, or else a middling one.
 * @param {Catalog} catalog
 */
export function usualLevel({ levels }) {
  return levels.includes(prefs.level) ? prefs.level : levels[Math.floor(levels.length / 2)];
}

/**
 * @param {string} path
 * @param {Options} options
 * @param {() => void} show the table, or what went wrong
 */
function open(path, options, show) {
  current?.session.match.leave();
  const keep = (/** @type {object} */ saved) => writeText(keyOf(path), JSON.stringify(saved));
  const session = openSession(path, (listener) => practise({ name: playerName(), ...options }, listener, keep), {
    onBegin: show,
    onFailure(failure) {
      current = { session, options, failure };
      show();
    },
  });
  current = { session, options };
}

/**
 * @param {string} path where its table is to be
 * @param {Options} options
 */
export function startPractice(path, options) {
  if (options.level !== 'master') return open(path, options, () => go(path));
  // Its values can be long in coming, and by then the player may be at another table.
  open(path, options, () => refreshAt(path));
  go(path);
}

/** @param {string} path */
export function endPractice(path) {
  writeText(keyOf(path), '');
  if (current?.session.path !== path) return;
  current.session.match.leave();
  current = undefined;
}

/** @param {string} path */
export function isPractisingAt(path) {
  return current?.session.path === path ? !current.failure && current.session.live() : !!readJSON(keyOf(path));
}

/** @param {string} path */
export function practiceScreenAt(path) {
  if (current && path === `${current.session.path}/review`) return current.session.review();
  const saved = current?.session.path !== path && readJSON(keyOf(path));
  if (saved) open(path, saved, () => refreshAt(path));
  if (current?.session.path !== path) return undefined;
  const { session, options, failure } = current;
  const again = () => startPractice(path, { level: options.level, settings: options.settings, guided: options.guided });
  const leave = () => {
    const mayGoOn = failure ? ['engine', 'no_values'].includes(failure.code) : session.live(); // a reload may bring what is missing
    if (!mayGoOn) endPractice(path);
    goUp();
  };
  if (failure) return failureScreen(failure, { back: leave, retry: again });
  return withEngine((kit) => (session.begun() ? session.table(kit, { leave, again }) : loadingScreen('moves' in options ? 'resuming' : 'loading')));
}

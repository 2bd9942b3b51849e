import { withEngine } from '../views/loading.js';
import { lazyPart } from './lazy.js';

const PATHS = ['/scoreboard', '/scoreboard/new'];

const scoreboard = lazyPart('scoreboard', () => import('../views/scoreboard.js'));

/** @param {string} path */
export function scoreboardScreenAt(path) {
  if (!PATHS.includes(path)) return undefined;
  void scoreboard.load();
  return withEngine(() => scoreboard.screen(({ screenAt }) => screenAt(path)));
}

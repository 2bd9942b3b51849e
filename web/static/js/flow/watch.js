// The way to other people's matches: those that are on at /live, and each at /watch/MATCH.

import { withEngine } from '../views/loading.js';
import { lazyPart } from './lazy.js';

/** @import { Page } from '../router.js' */

/** @typedef {{key: string, name: string, bot: boolean, rating: number, provisional: boolean}} Contender */
/** @typedef {{match: string, format: string, players: Contender[], tournament?: string, round?: number, table?: number}} Live */

/**
 * The club's matches that are on, the best first.
 * @param {{tournament?: string}} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<Live[]>}
 */
export async function liveMatches(query, signal) {
  const { ask } = await import('../club/api.js');
  return (await ask('/live', { query, signal })).matches ?? [];
}

export const watchPart = lazyPart('watch', () => import('../views/watch.js'));

/** @type {((path: string) => void) | undefined} */
let tellPart;

/**
 * A match is watched for as long as the path is its own, or below it.
 * @param {string} path
 */
export const stopWatchingUnlessAt = (path) => tellPart?.(path);

/**
 * @param {string} path
 * @returns {Page | undefined}
 */
export function watchScreenAt(path) {
  if (path === '/live') return watchPart.screen((part) => part.liveScreen());
  if (!path.startsWith('/watch/')) return undefined;
  void watchPart.load();
  return withEngine(({ catalog }) =>
    watchPart.screen((part) => {
      tellPart = part.stopUnlessAt;
      return part.screenAt(catalog, path);
    }),
  );
}

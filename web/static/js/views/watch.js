// Watching: which screen each address below /watch shows, and what the projector borrows.

import { reviewPage } from '../flow/review.js';
import { openBroadcast } from '../game/broadcast.js';
import { backTo, go, previousPath, refresh, refreshAt, replace } from '../router.js';
import { failureScreen } from './failure.js';
import { loadingScreen } from './loading.js';
import { watchScreen } from './watch/screen.js';

export { liveScreen } from './watch/list.js';
export { liveTable } from './watch/projected.js';

/** @import { Catalog } from '../game/types.js' */
/** @import { Page } from '../router.js' */

/** A chat may have run the link together with what its sender wrote next. */
const PATH = /^\/watch\/([a-z0-9]*)/i;
const MATCH = /^[0-9a-f]{64}$/i;

/** @type {ReturnType<typeof open> | undefined} it outlives its screen, for a review or a change of language */
let current;

export async function prepare() {}

/**
 * @param {string} path
 * @param {string} name of the match
 */
function open(path, name) {
  const broadcast = openBroadcast(MATCH.test(name) ? name.toLowerCase() : name);
  const from = previousPath();
  let begun = false;
  broadcast.watch(({ news, failure }) => {
    if (failure || (news && !begun)) refreshAt(path);
    begun ||= !!news;
  });
  /** @type {import('./watch/table.js').Place} */
  const place = {};
  // A full room's invitation would only be refused again.
  return { path, broadcast, place, review: reviewPage(broadcast.review), parent: /^\/(?!play|watch)/.test(from) ? from : '/' };
}

/** @param {string} path */
export function stopUnlessAt(path) {
  if (!current || path.startsWith(current.path)) return;
  current.broadcast.close();
  current = undefined;
}

/**
 * @param {Catalog} catalog
 * @param {string} shown the path
 * @returns {Page}
 */
export function screenAt(catalog, shown) {
  const [path = '', name = ''] = PATH.exec(shown) ?? [];
  if (current?.path !== path) stopUnlessAt('');
  const { broadcast, place, review, parent } = (current ??= open(path, name));
  const { news, failure } = broadcast.known;
  const back = () => backTo(parent);
  if (shown === `${path}/review` && news?.result) return review();
  if (shown !== path) queueMicrotask(() => replace(path));
  if (failure) return failureScreen(failure, { back, retry });
  if (!news) return loadingScreen('connecting', back);
  return { ...watchScreen(catalog, broadcast, place, { review: () => go(`${path}/review`), watch: (next) => replace(`/watch/${next}`) }), parent };
}

function retry() {
  stopUnlessAt('');
  refresh();
}

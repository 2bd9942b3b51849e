import { shownDialog } from '../../ui.js';

/** @import { Known } from '../../game/broadcast.js' */

/** How long a result stays on show. */
const RESULT_TIME = 6000;

/**
 * Leads one who has watched a match end to its rematch. One who came for a match that was
 * over, or who is looking back at it, stays.
 * @param {Known} known
 * @param {import('./table.js').WatchedTable} table
 * @param {(match: string) => void} watch
 */
export function followRematch(known, table, watch) {
  const cameInTime = !known.news?.result;
  let timer = 0;

  function stop() {
    clearTimeout(timer);
    timer = 0;
  }

  /** Call it whenever the table has changed. */
  function consider() {
    const { next, result } = known.news ?? {};
    if (!next || !cameInTime || !table.isLive() || (result && !table.hasEnded())) return stop();
    timer ||= setTimeout(() => shownDialog() || watch(next), result ? RESULT_TIME : 0);
  }

  return { consider, stop };
}

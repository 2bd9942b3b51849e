// A watched match's log, as far as its table has come.

import { say } from '../../i18n.js';
import { h } from '../../ui.js';
import { linesOf, logEntry } from '../table/side.js';
import { endingOf } from './result.js';

/** @import { Known } from '../../game/broadcast.js' */
/** @import { WatchedTable } from './table.js' */

/**
 * The steps worth stopping at: those that say something, and the latest.
 * @param {Known} known
 * @param {WatchedTable} table
 */
export function stopsOf({ frames }, table) {
  const steps = Array.from({ length: table.reached() + 1 }, (_, step) => step);
  return steps.filter((step) => step === table.reached() || (frames[step].view.phase !== 'offer' && linesOf(frames[step]).length));
}

/**
 * A look is told in full once its deck has been audited.
 * @param {Known} known
 * @param {WatchedTable} table
 * @param {number} from a step
 * @param {number} to the last
 */
export function entriesOf({ frames, news }, table, from, to) {
  const audited = table.audited();
  const entries = frames.slice(from, to + 1).flatMap((frame, i) => {
    const looks = (from + i < audited && frame.looks) || [];
    return [...linesOf(frame).map(logEntry), ...looks.map((look) => h('li', { 'data-event': 'saw' }, say(look)))];
  });
  if (news && to >= frames.length) entries.push(h('li', { 'data-event': 'match_won' }, say(endingOf(news).headline)));
  return entries;
}

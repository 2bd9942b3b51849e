// How the board is shown. Every window shows it alike, so that the projector follows the host.

import { readRecord, watchKeys, writeRecord } from './local.js';

const KEY = 'highlow.scoreboard.view';
const DEFAULTS = { byRank: false, standings: false };

/** @param {() => void} changed */
export function shareView(changed) {
  const view = readRecord(KEY, DEFAULTS);

  /** @param {Partial<typeof DEFAULTS>} choice */
  function setView(choice) {
    writeRecord(KEY, Object.assign(view, choice));
    changed();
  }

  const stopSharing = watchKeys([KEY], () => {
    Object.assign(view, readRecord(KEY, DEFAULTS));
    changed();
  });
  return { view, setView, stopSharing };
}

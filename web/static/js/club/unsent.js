// Gives the club the results of rated matches that ended while it could not be reached.

import { failureOf } from '../game/failure.js';
import { keptMatches, settleMatch } from '../game/kept.js';
import { ask } from './api.js';
import { club, setClub, watchClub } from './state.js';

/** @import { Kept } from '../game/types.js' */

/** The referee's own receipt may still be on its way. */
const FIRST_PAUSE = 3000;
const LONGEST_PAUSE = 300_000;
/** The refusals that no later try can mend. A proxy's, or those of a club that is switched off, are not. */
const FINAL = ['bad_request', 'bad_result'];

let timer = 0;

/** @param {Kept} match */
async function send({ id, record, result }) {
  try {
    const said = await ask('/matches', { json: { ...result.unsent, record: btoa(Array.from(record, (byte) => String.fromCharCode(byte)).join('')) } });
    await settleMatch(id, { ruling: said.ruling, club: said.club });
  } catch (error) {
    if (!FINAL.includes(failureOf(error).code)) throw error;
    await settleMatch(id, {});
  }
}

/** @param {number} pause */
function sendAfter(pause) {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const latest = club.unsent;
    try {
      for (const match of (await keptMatches()).reverse()) if (match.result.unsent) await send(match);
      if (club.unsent === latest) setClub({ unsent: 0 });
    } catch {
      sendAfter(Math.min(LONGEST_PAUSE, Math.max(FIRST_PAUSE, 2 * pause)));
    }
  }, pause);
}

export function startSending() {
  const owes = () => club.exists && club.unsent;
  watchClub((changed) => owes() && (changed.unsent || changed.exists) && sendAfter(FIRST_PAUSE));
  addEventListener('online', () => owes() && sendAfter(0));
  if (owes()) sendAfter(0);
}

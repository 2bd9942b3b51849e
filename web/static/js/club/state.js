// What the browser remembers of this server's club. The home screen needs no more of it than this.

import { MOUNT } from '../stored.js';
import { remembered } from '../watched.js';

const VERSION = 1;

const state = remembered(`highlow.club${MOUNT}`, VERSION, {
  /** whether the server had a club when it was last asked */
  exists: false,
  name: '',
  /** the player's public key, so that a board can mark it without the engine; '' until a login */
  key: '',
  /** whether the club should know that key; nobody else is logged in unasked */
  known: false,
  /** whether it has played a rated match */
  played: false,
  admin: false,
  /** whether its recovery code has been offered */
  offered: false,
  /** when a result was last kept that the club has yet to get; 0 once all are sent */
  unsent: 0,
  /** whether the player wishes rated matches */
  rated: true,
  /** whether others see the player online */
  listed: true,
});
state.followTabs();

export const { values: club, set: setClub, watch: watchClub } = state;

/**
 * The club knows a key from its first counted result on.
 * @param {Partial<import('../game/types.js').Result>} result
 */
export function noteKept({ unsent, club: word }) {
  if (unsent) setClub({ unsent: Date.now() });
  if (word?.counted && !(club.known && club.played)) setClub({ known: true, played: true });
}

/** @returns {Promise<boolean>} whether the server answered */
export async function lookForClub() {
  try {
    const response = await fetch('v1/club');
    if (response.ok) setClub({ exists: true, name: (await response.json()).name ?? '' });
    else if (response.status === 404) setClub({ exists: false });
    return response.ok || response.status === 404;
  } catch {
    return false;
  }
}

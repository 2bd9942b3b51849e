// The way into the club. Only a player whom it knows, or who opens one of its screens, fetches the rest.

import { club, lookForClub, setClub, watchClub } from '../club/state.js';
import { loading, watchLoading } from '../loader.js';
import { rerollAlias } from '../name.js';
import { lazyPart } from './lazy.js';

/** @import { Frame } from '../game/types.js' */

const RECOVERY = '#/key/';

export const clubPart = lazyPart('club', () => import('../views/club.js'));

let recovery = '';
let refusedIn = '';

/** A recovery code is a secret, so it leaves the address before the router can note it. */
function hideRecovery() {
  if (!location.hash.startsWith(RECOVERY)) return;
  recovery = location.hash.slice(RECOVERY.length);
  history.replaceState(history.state, '', '#/club/key');
}

/** Gives, once, the code that came in the address. */
export function takeRecovery() {
  const code = recovery;
  recovery = '';
  return code;
}

/** Call it before the router starts. */
export function startClub() {
  hideRecovery();
  addEventListener('popstate', hideRecovery);
  const wake = () => club.exists && (club.known || club.unsent) && loading.kit && clubPart.load();
  watchClub(wake);
  watchLoading(wake);
  void lookForClub();
}

/**
 * Learns from an online match.
 * @param {Frame} frame
 */
export function noteClub({ club: word, view, match }) {
  if (word?.why === 'name' && refusedIn !== match) {
    refusedIn = match;
    rerollAlias();
  }
  if (word?.rated && (view.offer.length || view.base) && !club.played) setClub({ played: true });
}

/** @param {string} path */
export const clubScreenAt = (path) => (/^\/club(\/|$)/.test(path) ? clubPart.screen(({ screenAt }) => screenAt(path)) : undefined);

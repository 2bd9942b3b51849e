// Tournaments: which of their screens each address shows, and what runs behind them.

import { club } from '../club/state.js';
import { clubPart } from '../flow/club.js';
import { startAttending } from '../tournament/attendant.js';
import { startFollowingSeats } from '../tournament/seats.js';
import { tournamentPath } from '../tournament/state.js';
import { startUsher } from '../tournament/usher.js';
import { withEngine } from './loading.js';
import { clubProjector, tournamentProjector } from './projector.js';
import { startBanner } from './tournament/banner.js';
import { createScreen } from './tournament/create.js';
import { eventScreen } from './tournament/event.js';
import { listScreen } from './tournament/list.js';

export { stepOut } from '../tournament/seats.js';
export { turnedAway } from '../tournament/usher.js';
export { confirmGettingUp, tableWaitScreen } from './tournament/waiting.js';

/** @import { Page } from '../router.js' */

export async function prepare() {
  if (!(await clubPart.load())) throw new Error('the club’s screens did not load');
  startFollowingSeats();
  startUsher();
  startBanner();
  void startAttending();
}

/**
 * @param {string} path
 * @returns {Page | string}
 */
export function screenAt(path) {
  if (!club.exists) return clubPart.screen((part) => part.screenAt('/club'));
  if (path === '/tournaments') return listScreen();
  if (path === '/tournaments/new') return createScreen();
  if (path === '/projector') return withEngine(({ catalog }) => clubProjector(catalog));
  // A link may be typed in small letters, or have a chat's full stop at its end.
  const [, kind, id] = /^\/(tournament|projector)\/([a-zA-Z\d]{1,32})/.exec(path) ?? [];
  if (!id) return '/tournaments';
  const proper = `/${kind}/${id.toUpperCase()}`;
  if (path !== proper) return proper;
  if (kind === 'tournament') return { ...eventScreen(id), parent: '/tournaments' };
  return { ...withEngine(({ catalog }) => tournamentProjector(catalog, id)), parent: tournamentPath(id) };
}

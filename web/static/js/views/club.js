// The club: which of its screens each address shows, and what runs behind them.

import { startInbox } from '../club/inbox.js';
import { club, lookForClub } from '../club/state.js';
import { startSending } from '../club/unsent.js';
import { previousPath } from '../router.js';
import { adminScreen } from './club/admin.js';
import { startBanner } from './club/banner.js';
import { boardScreen } from './club/board.js';
import { joinScreen } from './club/join.js';
import { keyScreen } from './club/key.js';
import { matchScreen } from './club/match.js';
import { viewed } from './club/parts.js';
import { profileScreen } from './club/profile.js';
import { noClubScreen } from './club/refusal.js';
import { FORMATS } from './fields.js';
import { withEngine } from './loading.js';

export { challenge } from '../club/challenge.js';
export { challengeScreen } from './club/challenge.js';
export { refusalScreen } from './club/refusal.js';

/** @import { Page } from '../router.js' */

/** @type {[RegExp, (part: string) => Page][]} by what follows /club/ */
const SCREENS = [
  [/^player\/([\w+/=%-]+)$/, profileScreen],
  [/^match\/([0-9a-f]+)$/i, matchScreen],
  [/^join\/([^/]+)$/, joinScreen],
  [/^key$/, () => withEngine(keyScreen)],
  [/^admin$/, () => withEngine(adminScreen)],
];

let answered = true;

export async function prepare() {
  if (!club.exists) answered = await lookForClub();
  startBanner();
  startInbox();
  startSending();
}

/**
 * @param {string} path
 * @returns {Page | string}
 */
export function screenAt(path) {
  const rest = path.slice('/club/'.length);
  if (!club.exists && rest !== 'key') return noClubScreen(answered);
  if (path === '/club') return boardScreen();
  for (const [pattern, build] of SCREENS) {
    const found = pattern.exec(rest);
    if (!found) continue;
    // The screens link to each other freely, so the back arrow retraces the player's way.
    const parent = /^\/(club|tournament)(\/|$)/.test(previousPath()) ? previousPath() : club.exists ? '/club' : '/';
    return { ...build(found[1]), parent };
  }
  viewed.format = FORMATS.find((format) => format === rest) ?? viewed.format;
  return '/club';
}

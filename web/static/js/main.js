// Which screen each address shows.

import { clubScreenAt, startClub } from './flow/club.js';
import { drillScreenAt } from './flow/drill.js';
import { invitationAt } from './flow/invitation.js';
import { mayVisit, onlineScreen } from './flow/online.js';
import { practiceScreenAt } from './flow/practice.js';
import { recordScreen } from './flow/records.js';
import { scoreboardScreenAt } from './flow/scoreboard.js';
import { startTournaments, tournamentScreenAt } from './flow/tournament.js';
import { stopWatchingUnlessAt, watchScreenAt } from './flow/watch.js';
import { guardInput } from './intent.js';
import { startLoading } from './loader.js';
import { startRouter } from './router.js';
import { friendScreen } from './views/friend.js';
import { homeScreen } from './views/home.js';
import { withEngine } from './views/loading.js';
import { matchesScreen } from './views/matches.js';

/** @type {Record<string, () => import('./router.js').Page>} */
const MENUS = {
  '/': homeScreen,
  '/friend': friendScreen,
  '/practice': () => withEngine(({ catalog, practiceScreen }) => practiceScreen(catalog)),
  '/howto': () => withEngine(({ catalog, howtoScreen }) => howtoScreen(catalog)),
  '/matches': matchesScreen,
};

/** @param {string} path */
function screenAt(path) {
  stopWatchingUnlessAt(path);
  // Room codes have no slash, so an invitation is never mistaken for a screen.
  if (!path.startsWith('/')) return invitationAt(path);
  return drillScreenAt(path) ?? watchScreenAt(path) ?? MENUS[path]?.() ?? onlineScreen(path) ?? practiceScreenAt(path) ?? recordScreen(path) ?? scoreboardScreenAt(path) ?? clubScreenAt(path) ?? tournamentScreenAt(path);
}

guardInput();
startLoading();
startClub();
startTournaments();
startRouter(screenAt, mayVisit);

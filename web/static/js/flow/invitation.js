// Where an invitation leads. It stays in the address until the guest joins, so that a
// reload, or a chat app's "open in the browser", does not lose it.

import { savedRooms } from '../game/engine.js';
import { currentPath } from '../router.js';
import { invitationScreen, ownInvitationScreen } from '../views/invitation.js';
import { moveRoomHere, playInstead } from './online.js';
import { invitesTo, ownRoom } from './own-room.js';

/** @param {string} invitation the address's fragment */
export function invitationAt(invitation) {
  const join = () => playInstead({ kind: 'join', room: `#${invitation}` });
  void savedRooms().then((rooms) => {
    if (currentPath() === invitation && rooms.some((room) => invitesTo(invitation, room))) playInstead({ kind: 'resume' });
  });
  const own = ownRoom();
  return own && invitesTo(invitation, own.room) ? ownInvitationScreen({ move: () => moveRoomHere(own), join }) : invitationScreen(join);
}

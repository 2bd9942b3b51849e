// The room that this browser has opened. The server keeps it for an hour after its tab
// has gone, so any tab may take it up.

import { MOUNT, readJSON, writeText } from '../stored.js';

/** @import { Wish } from './online.js' */

const KEY = `highlow.room${MOUNT}`;
const VERSION = 1;
const KEPT_FOR = 60 * 60 * 1000;

/** @param {Wish} wish */
export function rememberRoom({ room, client, settings, rated, spectators }) {
  writeText(KEY, JSON.stringify({ version: VERSION, room, client, settings, rated: rated || undefined, spectators: spectators || undefined, seen: Date.now() }));
}

/** @param {Wish} wish */
export function forgetRoom({ room }) {
  if (readJSON(KEY)?.room === room) writeText(KEY, '');
}

/** @returns {Wish & {room: string} | undefined} */
export function ownRoom() {
  const { version, room, client, settings, rated, spectators, seen } = readJSON(KEY) ?? {};
  return version === VERSION && Date.now() - seen < KEPT_FOR ? { kind: 'host', room, client, settings, rated, spectators } : undefined;
}

/**
 * Recognises a link that this browser has seen before, without waiting for the engine.
 * @param {string} invitation
 * @param {string} room
 */
export const invitesTo = (invitation, room) => /^\w*/.exec(invitation)?.[0].toUpperCase() === room;

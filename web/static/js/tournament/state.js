// What the browser remembers of the tournaments that it plays in. The home screen needs no more of them than this.

import { MOUNT } from '../stored.js';
import { remembered } from '../watched.js';

const VERSION = 1;
const MAX_LISTED = 16;

const state = remembered(`highlow.tournaments${MOUNT}`, VERSION, {
  /** the ids of those whose seats it follows, with spaces between */
  entered: '',
  /** likewise the tables, as ID/ROUND, whose matches have begun here, and which it must not join again */
  begun: '',
  /** the name of the tab that follows the seats */
  attendant: '',
  /** whether that tab is at a table */
  seated: false,
  /** of the latest table, by which its saved match is known */
  room: '',
  /** the secret by which a later tab takes this one's place there */
  client: '',
});
state.followTabs();

export const { values: entries, set: setEntries, watch: watchEntries } = state;

/** @param {'entered' | 'begun'} list */
export const listed = (list) => entries[list].split(' ').filter(Boolean);

/**
 * @param {'entered' | 'begun'} list
 * @param {string} item
 * @param {boolean} present
 */
export function setListed(list, item, present) {
  const others = listed(list).filter((other) => other !== item);
  if (listed(list).includes(item) !== present) setEntries({ [list]: (present ? [...others, item] : others).slice(-MAX_LISTED).join(' ') });
}

/** @param {{tournament: string, round: number}} table */
export const tableId = ({ tournament, round }) => `${tournament}/${round}`;

/** @param {string} id */
export const tournamentPath = (id) => `/tournament/${id}`;

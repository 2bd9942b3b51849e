// Of a browser's tabs only one, the attendant, follows the seats and goes to the tables:
// the one that the player has looked at last, unless another is at a table already.

import { sleep } from '../club/poll.js';
import { isAlive, newHolder } from '../game/holders.js';
import { currentPath } from '../router.js';
import { entries, setEntries } from './state.js';

/** An attendant that has been silent for this long is gone, and not just being reloaded. */
const VACANCY = 4000;

/** @type {ReturnType<typeof newHolder> | undefined} */
let holder;

export const isAttendant = () => holder?.name === entries.attendant;

export function attend() {
  if (isAttendant()) return;
  holder?.retire();
  holder = newHolder();
  setEntries({ attendant: holder.name, seated: false });
}

/** A projector leaves it to any other tab. */
async function volunteer() {
  if (document.hidden || !entries.entered || isAttendant()) return;
  const defers = entries.seated || currentPath().startsWith('/projector');
  if (!defers || !(await isAlive(entries.attendant))) attend();
}

export async function startAttending() {
  addEventListener('focus', volunteer);
  document.addEventListener('visibilitychange', volunteer);
  await volunteer();
  for (;;) {
    const { attendant, entered } = entries;
    const gone = entered && !isAttendant() && !(await isAlive(attendant));
    await sleep(VACANCY);
    if (gone && attendant === entries.attendant) attend();
  }
}

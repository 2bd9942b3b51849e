// Keeps the quiz twice. Other windows follow localStorage, but a browser writes that to disk
// only after some seconds. IndexedDB says when it has, so its copy outlives a crash.

import { resultOf, transactorOf } from '../../game/database.js';
import { readText, writeText } from '../../stored.js';
import { readRecord, VERSION, watchKeys, writeRecord } from './local.js';

/** @import { Row } from './types.js' */

/**
 * @typedef {object} Quiz
 * @property {string} saved the text that the engine gives, and alone reads
 * @property {Row[]} undone what Redo brings back, the next one last
 * @property {number} revision tells the newer of the two copies
 */

const KEY = 'highlow.scoreboard';
const STEPS_KEY = `${KEY}.steps`;
/** How long the board waits for the disk before it goes on, with a warning. */
const PATIENCE = 3000;

const transact = transactorOf({ name: KEY, version: 1, stores: ['quiz'], create: (database) => database.createObjectStore('quiz') });

/** @type {Quiz} */
let newest = { saved: '', undone: [], revision: 0 };
const works = { local: true, disk: true };
/** @type {Promise<boolean> | undefined} */
let lastOnDisk;
let changedLate = () => {};

export const isAtRisk = () => !works.local || !works.disk;

/** Another window may have changed it. */
export function stored() {
  const local = { saved: readText(KEY), ...readRecord(STEPS_KEY, { undone: [], revision: 0 }) };
  if (local.saved && local.revision >= newest.revision) newest = local;
  return newest;
}

/**
 * Waits for work on the database, unless that has been failing or is slow.
 * @param {Promise<unknown>} work
 */
async function onDisk(work) {
  const outcome = (lastOnDisk = work.then(() => true, () => false));
  works.disk &&= await Promise.race([outcome, new Promise((resolve) => setTimeout(resolve, PATIENCE, false))]);
  void outcome.then((done) => {
    if (!done || works.disk || outcome !== lastOnDisk) return;
    works.disk = true;
    changedLate();
  });
}

/** Takes up the database's copy, if localStorage has fallen behind it. */
export function recover() {
  return onDisk(
    transact('readonly', async ({ quiz }) => {
      const { version, saved, undone, revision } = (await resultOf(quiz.get('kept'))) ?? {};
      if (version === VERSION && revision > stored().revision) newest = { saved, undone, revision };
    }),
  );
}

/**
 * @param {string} saved
 * @param {Row[]} undone
 */
export function store(saved, undone) {
  const revision = stored().revision + 1;
  newest = { saved, undone, revision };
  works.local = writeText(KEY, saved) && writeRecord(STEPS_KEY, { undone, revision });
  return onDisk(transact('readwrite', ({ quiz }) => void quiz.put({ version: VERSION, ...stored() }, 'kept')));
}

/** @param {() => void} watcher is called after another window's change, and when the disk has caught up */
export function watchStorage(watcher) {
  changedLate = watcher;
  watchKeys([KEY, STEPS_KEY], watcher);
}

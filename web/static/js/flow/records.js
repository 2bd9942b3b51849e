// Reviews of records: a kept match's at /matches/ID, and a chosen file's at /matches/file.
// Several files are listed there, and each is reviewed at /matches/file/NUMBER.

import { checkRecord, keptMatches, ownKeys, reviewRecord } from '../game/engine.js';
import { failure, failureOf } from '../game/failure.js';
import { go, goUp } from '../router.js';
import { failureScreen } from '../views/failure.js';
import { seatInName } from '../views/files.js';
import { withEngine } from '../views/loading.js';
import { reviewPage } from './review.js';

/** @import { Page } from '../router.js' */

const PREFIX = '/matches/';
const CHOSEN = `${PREFIX}file`;
const MAX_FILE_BYTES = 1 << 20;
const MAX_FILES = 200;

/** @type {Map<string, () => Page>} by path: the chosen files' screens, and the kept match's seen last */
let pages = new Map();

/** @param {File} file */
const isRuling = ({ name }) => /\.ruling$/i.test(name);

/** @param {File} file */
const stemOf = ({ name }) => name.replace(/\.\w+$/, '');

/** @param {File} file */
async function bytesOf(file) {
  if (file.size > MAX_FILE_BYTES) throw failure('file_too_large', '');
  return new Uint8Array(await file.arrayBuffer());
}

/**
 * @template Answer
 * @param {(bytes: Uint8Array, known: import('../game/engine.js').Known) => Promise<Answer>} ask
 * @param {File} file
 * @param {File[]} all that came with it, which may hold its ruling
 */
async function judge(ask, file, all) {
  if (isRuling(file)) throw failure('lone_ruling', '');
  const beside = all.find((other) => isRuling(other) && stemOf(other) === stemOf(file));
  const ruling = beside && new TextDecoder().decode(await bytesOf(beside));
  return { ...(await ask(await bytesOf(file), { seat: seatInName(file.name), keys: await ownKeys(), ruling })), file: file.name, empty: !file.size };
}

/** @param {File[]} all */
export function openRecordFiles(all) {
  const files = all.filter((file) => !isRuling(file) || !all.some((other) => !isRuling(other) && stemOf(other) === stemOf(file)));
  const reviews = files.map((file) => reviewPage(() => judge(reviewRecord, file, all)));
  pages = new Map(reviews.map((page, i) => [`${CHOSEN}/${i + 1}`, page]));
  if (files.length > MAX_FILES) pages.set(CHOSEN, () => failureScreen({ code: 'too_many_files', message: '' }, { back: goUp }));
  else pages.set(CHOSEN, files.length === 1 ? reviews[0] : listOf(files, all));
  go(CHOSEN);
}

/**
 * @param {File[]} files
 * @param {File[]} all
 */
function listOf(files, all) {
  /** @type {Promise<unknown>} one at a time, so that the list fills from the top */
  let turn = Promise.resolve();
  const rows = files.map((file, i) => {
    const checked = turn.then(() => judge(checkRecord, file, all)).catch(failureOf);
    turn = checked;
    return { name: file.name, path: `${CHOSEN}/${i + 1}`, checked };
  });
  return () => withEngine((kit) => kit.filesScreen(rows));
}

/** @param {string} id */
export const keptPath = (id) => PREFIX + encodeURIComponent(id);

/** @param {string} path */
async function reviewKept(path) {
  const kept = (await keptMatches()).find(({ id }) => keptPath(id) === path);
  if (!kept) throw failure('not_kept', '');
  return reviewRecord(kept.record, { seat: kept.seat, result: kept.result });
}

/** @param {string} path */
export function recordScreen(path) {
  // A reload has lost any files.
  if (path.startsWith(PREFIX) && !path.startsWith(CHOSEN) && !pages.has(path)) pages = new Map([[path, reviewPage(() => reviewKept(path))]]);
  return pages.get(path)?.();
}

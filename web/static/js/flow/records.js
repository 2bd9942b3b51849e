// Reviews of records: a kept match's at /matches/ID, and a chosen file's at /matches/file.

import { keptMatches, reviewRecord } from '../game/engine.js';
import { failure } from '../game/failure.js';
import { go } from '../router.js';
import { reviewPage } from './review.js';

const PREFIX = '/matches/';
const MAX_RECORD_BYTES = 1 << 20;

/** @type {{id: string, page: ReturnType<typeof reviewPage>} | undefined} */
let latest;

/** @param {File} file */
export function openRecordFile(file) {
  const page = reviewPage(async () => {
    if (file.size > MAX_RECORD_BYTES) throw failure('file_too_large', '');
    return reviewRecord(new Uint8Array(await file.arrayBuffer()));
  });
  latest = { id: 'file', page };
  go(`${PREFIX}file`);
}

/** @param {string} id */
export const keptPath = (id) => PREFIX + encodeURIComponent(id);

/** @param {string} path */
async function reviewKept(path) {
  const kept = (await keptMatches()).find(({ id }) => keptPath(id) === path);
  if (!kept) throw failure('not_kept', '');
  return reviewRecord(kept.record, kept.seat);
}

/** @param {string} path */
export function recordScreen(path) {
  if (!path.startsWith(PREFIX)) return undefined;
  const id = path.slice(PREFIX.length);
  if (latest?.id !== id) {
    if (id === 'file') return undefined; // a reload has lost it
    latest = { id, page: reviewPage(() => reviewKept(path)) };
  }
  return latest.page();
}

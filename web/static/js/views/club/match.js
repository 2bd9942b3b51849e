// The review of a rated match. The server only hands over the files: this browser checks them.

import { ask } from '../../club/api.js';
import { reviewPage } from '../../flow/review.js';
import { ownKeys, reviewRecord } from '../../game/engine.js';
import { failure, failureOf } from '../../game/failure.js';
import { viewed } from './parts.js';

/** @type {{id: string, page: ReturnType<typeof reviewPage>, failed?: boolean} | undefined} the one seen last, which keeps its place */
let current;

/** @param {string} id */
async function fetchReview(id) {
  /** @type {import('../../club/types.js').ClubMatch} */
  const match = await ask(`/matches/${id}`).catch((error) => Promise.reject(failureOf(error).code === 'bad_request' ? failure('not_found', '') : error));
  /** @type {Blob[]} */
  const [record, ruling] = await Promise.all(['hlr', 'ruling'].map((kind) => ask(`/matches/${id}.${kind}`, { file: true })));
  const seat = match.players.findIndex(({ key }) => key === viewed.player);
  const review = await reviewRecord(new Uint8Array(await record.arrayBuffer()), { seat: Math.max(0, seat), keys: await ownKeys(), ruling: await ruling.text() });
  if (review.report.match !== id) throw failure('wrong_record', `it is that of ${review.report.match || 'no match'}`);
  return { ...review, voided: match.void };
}

/** @param {string} written its id */
export function matchScreen(written) {
  const id = written.toLowerCase();
  if (current?.id !== id) {
    const note = (/** @type {unknown} */ error) => {
      mine.failed = true;
      throw error;
    };
    /** @type {NonNullable<typeof current>} */
    const mine = (current = { id, page: reviewPage(() => fetchReview(id).catch(note)) });
  }
  const { page, failed } = current;
  if (failed) current = undefined; // the next visit tries again
  return page();
}

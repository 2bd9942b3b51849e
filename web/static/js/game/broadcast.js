// Joins a match that the engine watches to the browser's sockets, and keeps what is known of it.

import { sleep } from '../club/poll.js';
import { createWires, serverAddress } from '../network/wires.js';
import { watched } from '../watched.js';
import { connect, withMaster } from './engine.js';
import { failureOf } from './failure.js';

/** @import { Line, Message } from './bridge.js' */
/** @import { Chance, Failure, Frame, News, Review } from './types.js' */

/** Between tries to get the master's values. */
const RETRY_TIME = 10_000;

/**
 * @typedef {object} Known
 * @property {Frame[]} frames one for each step
 * @property {Chance[]} chances which come later, or never
 * @property {News} [news] the latest
 * @property {Failure} [failure]
 */

/** @param {string} match its id, or its pairing's */
export function openBroadcast(match) {
  const { values: known, set: learn, watch } = watched(/** @type {Known} */ ({ frames: [], chances: [] }));
  let open = true;
  let asking = false;

  const started = connect().then((bridge) => {
    const wires = createWires((id, type, body) => line.tell(type, body, null, id));
    const line = bridge.open((/** @type {Message} */ message) => {
      if (message.id) wires.carryOut(message);
      else if (message.type === 'ended') {
        wires.closeAll();
        line.hangUp();
      } else if (open && message.type === 'news') take(message.body, line);
      else if (open && message.type === 'failure') learn({ failure: message.body });
    });
    line.tell('watch', { server: serverAddress(), match });
    return line;
  });
  started.catch((error) => open && learn({ failure: failureOf(error) }));

  /**
   * @param {News} news
   * @param {Line} line
   */
  function take(news, line) {
    known.chances = known.chances.slice(0, news.from);
    learn({ frames: [...known.frames.slice(0, news.revised), ...news.frames], news });
    void askChances(line);
  }

  /** @param {Line} line */
  async function askChances(line) {
    if (asking) return;
    asking = true;
    while (open && known.chances.length < known.frames.length) {
      try {
        await withMaster();
        if (open) learn({ chances: (await line.ask('chances')).body });
      } catch (error) {
        if (failureOf(error).code !== 'no_values') return; // the coach does not know these rules
        await sleep(RETRY_TIME);
      }
    }
    asking = false;
  }

  return {
    known,
    watch,
    /** @returns {Promise<Review>} */
    review: () => withMaster().then(async () => (await (await started).ask('review')).body),
    close() {
      if (open) void started.then((line) => line.tell('leave'), () => {});
      open = false;
    },
  };
}

/** @typedef {ReturnType<typeof openBroadcast>} Broadcast */

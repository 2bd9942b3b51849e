import { tempo } from './motion.js';

/** @import { Frame } from '../../game/types.js' */

/** @typedef {(milliseconds: number) => Promise<void>} Pause */

// Beyond this many waiting frames, catching up matters more than the show.
const MAX_BACKLOG = 40;

/**
 * Shows frames one at a time. A bot can make five moves in a millisecond, and
 * the player must still see each.
 * @param {(frame: Frame, pause: Pause) => Promise<void>} present
 */
export function createDirector(present) {
  /** @type {Frame[]} */
  const queue = [];
  let running = false;
  let stopped = false;
  let endPause = () => {};

  /** @type {Pause} */
  function pause(milliseconds) {
    const hurried = stopped || document.hidden || queue.length > MAX_BACKLOG || queue[0]?.reset;
    if (hurried || milliseconds * tempo() === 0) return Promise.resolve();
    return new Promise((resolve) => {
      endPause = resolve;
      setTimeout(resolve, milliseconds * tempo());
    });
  }

  async function run() {
    running = true;
    try {
      for (let frame; !stopped && (frame = queue.shift()); ) await present(frame, pause);
    } finally {
      running = false;
    }
  }

  return {
    /** @param {Frame} frame */
    push(frame) {
      if (frame.reset) {
        queue.length = 0;
        endPause();
      }
      queue.push(frame);
      if (!running) void run();
    },
    /** Cuts the present pause short. */
    skip: () => endPause(),
    stop() {
      stopped = true;
      endPause();
    },
  };
}

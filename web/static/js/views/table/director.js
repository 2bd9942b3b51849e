import { tempo } from './motion.js';

/** @import { Frame } from '../../game/types.js' */

/** @typedef {(milliseconds: number) => Promise<void>} Pause */

// Beyond this many waiting frames, catching up matters more than the show.
const MAX_BACKLOG = 40;
// Enough to draw the frames that wait, without their pauses.
const DRAW_TIME = 500;

/**
 * Shows frames one at a time. A bot can make five moves in a millisecond, and
 * the player must still see each.
 * @param {(frame: Frame, pause: Pause) => Promise<void>} present
 */
export function createDirector(present) {
  /** @type {Frame[]} */
  const queue = [];
  /** @type {Frame | undefined} */
  let showing;
  let running = false;
  let stopped = false;
  let endPause = () => {};

  /** The show must not eat the player's clock, which waits for it only so long. */
  function untilChoice() {
    const choice = [showing, ...queue].findLast((frame) => frame?.show_by && frame.view.legal.length);
    return (choice?.show_by ?? Infinity) - Date.now() - DRAW_TIME;
  }

  /** @type {Pause} */
  function pause(milliseconds) {
    const hurried = stopped || document.hidden || queue.length > MAX_BACKLOG || queue[0]?.reset;
    const wait = Math.min(milliseconds * tempo(), untilChoice());
    if (hurried || wait <= 0) return Promise.resolve();
    return new Promise((resolve) => {
      endPause = resolve;
      setTimeout(resolve, wait);
    });
  }

  async function run() {
    running = true;
    try {
      while (!stopped && (showing = queue.shift())) await present(showing, pause);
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

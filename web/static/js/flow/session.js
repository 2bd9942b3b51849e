// A match outlives its screen: the player may look at its review and come back.

import { go } from '../router.js';
import { set } from '../ui.js';
import { reviewPage } from './review.js';

/** @import { Failure, Frame, Listener, Match } from '../game/types.js' */
/** @import { Kit } from '../loader.js' */
/** @import { Page } from '../router.js' */

/**
 * Joins a frame to those before it, as one that a new table can start from.
 * @param {Frame | undefined} past
 * @param {Frame} frame
 * @returns {Frame}
 */
function accumulate(past, frame) {
  const kept = frame.reset || past?.match !== frame.match ? undefined : past;
  const events = [...(kept?.view.events ?? []), ...frame.view.events];
  return { ...frame, view: { ...frame.view, events }, log: [...(kept?.log ?? []), ...frame.log], emotes: ['', ''], reset: true };
}

/**
 * @param {string} path of its table
 * @param {(listener: Listener) => Match} start
 * @param {{onWaiting?: (online: number, again: boolean) => void, onBegin: () => void, onFailure: (failure: Failure) => void}} hooks
 *   onWaiting is told `again` if an opponent has gone before the match began; onBegin is called at the first frame, and at a rematch's
 */
export function openSession(path, start, { onWaiting, onBegin, onFailure }) {
  /** @type {Frame | undefined} */
  let story;
  /** @type {((frame: Frame) => void) | undefined} */
  let viewer;
  /** @type {ReturnType<typeof reviewPage> | undefined} */
  let review;

  const match = start({
    onWaiting(online) {
      const again = !!story;
      story = undefined;
      onWaiting?.(online, again);
    },
    onFailure,
    onFrame(frame) {
      const begins = !story || (!!story.result && !frame.result);
      story = accumulate(story, frame);
      if (begins) review = undefined;
      if (viewer) viewer(frame);
      else if (begins) onBegin();
    },
  });

  /**
   * @param {Kit} kit
   * @param {{leave: (how?: {suspend: boolean}) => void, again: () => void}} exits
   * @returns {Page}
   */
  function table(kit, exits) {
    const openReview = () => {
      review ??= reviewPage(match.review);
      go(`${path}/review`);
    };
    const screen = kit.tableScreen(kit.catalog, match, { ...exits, review: openReview });
    return {
      element: set(screen.element, { 'data-screen': 'table' }),
      translatesItself: true,
      mounted() {
        viewer = screen.push;
        if (story) screen.push(story);
      },
      dispose() {
        viewer = undefined;
        screen.dispose?.();
      },
    };
  }

  return {
    path,
    match,
    table,
    review: () => review?.(),
    begun: () => !!story,
    live: () => !!story && !story.result && story.view.phase !== 'over',
  };
}

/** @typedef {ReturnType<typeof openSession>} Session */

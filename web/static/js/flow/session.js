// A match outlives its screen: the player may look at its review and come back.

import { callBack } from '../attention.js';
import { t } from '../i18n.js';
import { go } from '../router.js';
import { set } from '../ui.js';
import { watched } from '../watched.js';
import { noteClub } from './club.js';
import { reviewPage } from './review.js';

/** @import { Failure, Frame, Listener, Match, Wait } from '../game/types.js' */
/** @import { Kit } from '../loader.js' */
/** @import { Page } from '../router.js' */

/** Whether the screen is a match under way, which nothing should disturb. */
export const tableOnShow = watched({ live: false });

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
 * @param {{onWaiting?: (wait: Wait, again: boolean) => void, onBegin: (frame: Frame) => void, onFrame?: (frame: Frame) => void, onFailure: (failure: Failure) => void}} hooks
 *   onWaiting is told `again` if an opponent has gone before the match began; onBegin is called at the first frame, and at a rematch's
 */
export function openSession(path, start, { onWaiting, onBegin, onFrame, onFailure }) {
  /** @type {Frame | undefined} */
  let story;
  /** @type {ReturnType<Kit['tableScreen']> | undefined} while it is on show */
  let viewer;
  /** @type {((frame: Frame) => void) | undefined} */
  let showOffer;
  let unsaved = false;
  /** @type {ReturnType<typeof reviewPage> | undefined} */
  let review;

  const live = () => !!story && !story.result && story.view.phase !== 'over';

  /** @param {boolean} now */
  function showsLive(now) {
    if (now !== tableOnShow.values.live) tableOnShow.set({ live: now });
  }

  const match = start({
    onWaiting(wait) {
      const again = !!story;
      story = undefined;
      onWaiting?.(wait, again);
    },
    onSaved(saved) {
      unsaved = !saved;
      viewer?.warn(unsaved);
    },
    onFailure,
    onFrame(frame) {
      const begins = !story || (!!story.result && !frame.result);
      const them = 1 - frame.view.seat;
      if (frame.rematch[them] && !story?.rematch[them]) callBack(t('attention.rematch', { name: frame.players[them].name }));
      story = accumulate(story, frame);
      if (begins) review = undefined;
      if (viewer) showsLive(live());
      noteClub(frame);
      onFrame?.(frame);
      if (viewer) viewer.push(frame);
      else if (begins) onBegin(frame);
      else showOffer?.(frame);
    },
  });

  /**
   * @param {Kit} kit
   * @param {Omit<import('../views/table.js').Exits, 'review'>} exits
   * @returns {Page}
   */
  function table(kit, exits) {
    const withOffer = (/** @type {Page} */ page) => {
      const offer = kit.rematchOffer(match.rematch);
      page.element.append(offer.element);
      showOffer = offer.show;
      if (story) offer.show(story);
      return page;
    };
    const openReview = () => {
      const page = reviewPage(match.review);
      review ??= () => withOffer(page());
      go(`${path}/review`);
    };
    const screen = kit.tableScreen(kit.catalog, match, { ...exits, review: openReview });
    return {
      element: set(screen.element, { 'data-screen': 'table' }),
      translatesItself: true,
      mounted() {
        viewer = screen;
        showsLive(live());
        screen.warn(unsaved);
        if (story) screen.push(story);
      },
      dispose() {
        viewer = undefined;
        showsLive(false);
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
    decided: () => !!story?.result,
    live,
  };
}

/** @typedef {ReturnType<typeof openSession>} Session */

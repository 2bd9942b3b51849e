import { failureOf } from '../game/failure.js';
import { currentPath, goUp, refreshAt } from '../router.js';
import { failureScreen } from '../views/failure.js';
import { loadingScreen, withEngine } from '../views/loading.js';

/** @import { Failure, Review } from '../game/types.js' */
/** @import { Page } from '../router.js' */

/**
 * Returns a maker of the review's screen, which remembers how far the player has stepped.
 * @param {() => Promise<Review>} fetchReview called once, when the engine is there
 * @returns {() => Page}
 */
export function reviewPage(fetchReview) {
  /** @type {{review: Review, place: {seat: number, step: number}} | undefined} */
  let opened;
  /** @type {Failure | undefined} */
  let failure;
  let asked = false;

  async function open() {
    const path = currentPath();
    asked = true;
    try {
      const review = await fetchReview();
      opened = { review, place: { seat: review.seat, step: 0 } };
    } catch (error) {
      failure = failureOf(error);
    }
    refreshAt(path);
  }

  return () =>
    withEngine(({ catalog, reviewScreen }) => {
      if (failure) {
        const screen = failureScreen(failure, { back: goUp });
        if (failure.code === 'no_values') [failure, asked] = [undefined, false]; // the next visit tries again
        return screen;
      }
      if (opened) return reviewScreen(catalog, opened.review, opened.place);
      if (!asked) void open();
      return loadingScreen('verifying');
    });
}

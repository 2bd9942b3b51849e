// Shows one live match after another, and stays with each until its result has been seen.

import { watchPart } from '../../flow/watch.js';
import { fill, h } from '../../ui.js';

/** How long a result stays on show. */
const LINGER = 6000;
/** A match that has left the list should have told its end by now. */
const OVERDUE = 15_000;
/** After this, a match that has been left may be shown again, if it is still listed. */
const SHUNNED_FOR = 15_000;

/**
 * @param {import('../../game/types.js').Catalog} catalog
 * @param {() => void} changed
 */
export function matchFollower(catalog, changed) {
  const element = h('div', { class: 'projected-table', 'data-id': 'followed' });
  /** @type {Awaited<ReturnType<typeof watchPart.load>>} */
  let part;
  /** @type {string[]} */
  let offered = [];
  /** @type {{match: string, dispose?: () => void, timer: number, ended?: boolean} | undefined} */
  let shown;
  /** @type {Map<string, number>} until when */
  const shunned = new Map();

  function drop() {
    if (!shown) return;
    shunned.set(shown.match, Date.now() + SHUNNED_FOR);
    clearTimeout(shown.timer);
    shown.dispose?.();
    shown = undefined;
    fill(element);
  }

  /** @param {number} delay */
  function moveOnAfter(delay) {
    if (!shown) return;
    clearTimeout(shown.timer);
    shown.timer = setTimeout(() => {
      drop();
      choose();
      changed();
    }, delay);
  }

  function choose() {
    for (const [match, until] of shunned) if (until < Date.now()) shunned.delete(match);
    const match = offered.find((one) => !shunned.has(one));
    if (shown || !match || !part) return;
    /** @type {NonNullable<typeof shown>} */
    const mine = (shown = { match, timer: 0 });
    const table = part.liveTable(catalog, match, {
      onEnd() {
        if (shown !== mine || mine.ended) return;
        mine.ended = true;
        moveOnAfter(LINGER);
      },
      onFailure: () => shown === mine && moveOnAfter(0),
    });
    mine.dispose = table.dispose;
    fill(element, table.element).dataset.match = match;
  }

  void watchPart.load().then((loaded) => {
    part = loaded;
    choose();
    changed();
  });

  return {
    element,
    match: () => shown?.match,
    retry: choose,
    /** @param {string[]} matches that are on, best first */
    offer(matches) {
      offered = matches;
      if (shown && !shown.timer && !matches.includes(shown.match)) moveOnAfter(OVERDUE);
      choose();
    },
    dispose() {
      offered = [];
      drop();
    },
  };
}

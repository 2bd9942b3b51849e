// A table that runs by itself, for a room to look at.

import { openBroadcast } from '../../game/broadcast.js';
import { t } from '../../i18n.js';
import { keepSilence } from '../../sound.js';
import { fill, h, icon } from '../../ui.js';
import { shuffler } from '../loading.js';
import { entriesOf } from './log.js';
import { followRematch } from './rematch.js';
import { resultPanel } from './result.js';
import { createWatchedTable } from './table.js';

/** @import { Broadcast } from '../../game/broadcast.js' */
/** @import { Catalog } from '../../game/types.js' */

/** The room that the table is laid out for, in pixels. It is magnified to fill any more. */
const [WIDTH, HEIGHT] = [960, 600];
const LOGGED_STEPS = 40;

/**
 * @param {Catalog} catalog
 * @param {Broadcast} broadcast that has had news
 * @param {{onEnd: () => void, watch: (match: string) => void}} hooks
 */
function projection(catalog, broadcast, { onEnd, watch }) {
  const { known } = broadcast;
  const table = createWatchedTable(catalog, broadcast, {}, { resultPanel, onShow });
  const rematch = followRematch(known, table, watch);
  const progress = h('p', { class: 'progress' });
  const log = h('ol', { class: 'log' });
  let ended = false;

  function onShow() {
    const { frames, news } = known;
    const step = table.shown();
    progress.textContent = table.format.progress(frames[Math.min(step, frames.length - 1)].view, catalog);
    fill(log, entriesOf(known, table, Math.max(0, step - LOGGED_STEPS), step));
    rematch.consider();
    if (ended || !news?.result || !table.hasEnded()) return;
    ended = true;
    queueMicrotask(onEnd);
  }

  return {
    parts: [table.element, h('div', { class: 'projected-side' }, progress, log, h('p', { class: 'passed' }, icon('shield'), t('watch.checked')))],
    start: table.start,
    stop() {
      table.stop();
      rematch.stop();
    },
  };
}

/**
 * It fills its container, and goes on to a rematch by itself.
 * @param {Catalog} catalog
 * @param {string} match its id, or its pairing's
 * @param {{onEnd: () => void, onFailure: () => void}} hooks onEnd is called once each result is on show
 */
export function liveTable(catalog, match, { onEnd, onFailure }) {
  const screen = h('div', { class: 'projected-screen' }, shuffler());
  const element = h('div', { class: 'projected', 'data-id': 'live-table' }, screen);
  const resizes = new ResizeObserver(() => element.style.setProperty('--zoom', String(Math.max(1, Math.min(element.clientWidth / WIDTH, element.clientHeight / HEIGHT)))));
  const endSilence = keepSilence();
  /** @type {Broadcast | undefined} */
  let broadcast;
  /** @type {ReturnType<typeof projection> | undefined} */
  let shown;

  function stop() {
    shown?.stop();
    broadcast?.close();
    shown = broadcast = undefined;
  }

  /** @param {string} name */
  function watch(name) {
    stop();
    const opened = (broadcast = openBroadcast(name));
    opened.watch(({ news, failure }) => {
      if (failure) onFailure();
      if (!news || shown) return;
      shown = projection(catalog, opened, { onEnd, watch });
      fill(screen, shown.parts);
      shown.start();
    });
  }

  resizes.observe(element);
  watch(match);
  return {
    element,
    dispose() {
      if (broadcast) endSilence();
      resizes.disconnect();
      stop();
    },
  };
}

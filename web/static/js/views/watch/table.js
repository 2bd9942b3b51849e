// Somebody else's match: acted out as it is played, or standing at an earlier step.

import { t } from '../../i18n.js';
import { announce, fill, h, icon, set } from '../../ui.js';
import { formatOf } from '../formats.js';
import { createBoard } from '../table/board.js';
import { createDirector } from '../table/director.js';
import { closesDeck, createDrama } from '../table/drama.js';
import { createStage } from '../table/stage.js';
import { createOdds } from './odds.js';
import { endingOf } from './result.js';

/** @import { Broadcast } from '../../game/broadcast.js' */
/** @import { Catalog, Frame, News } from '../../game/types.js' */
/** @import { Pause } from '../table/director.js' */

/** @typedef {{step?: number}} Place The step that a spectator has gone back to. The result's follows the last frame's. */
/** @typedef {Frame & {step: number}} Shot */

/** What comes so soon after the table opens, or so much at once, is the past, and is not acted out. */
const CATCH_UP_TIME = 1000;
const CATCH_UP_STEPS = 40;

/**
 * It needs a broadcast that has had news.
 * @param {Catalog} catalog
 * @param {Broadcast} broadcast
 * @param {Place} place is kept up to date
 * @param {{resultPanel: (frame: Frame) => HTMLElement, onShow: (acted?: Frame) => void}} hooks onShow follows each change
 */
export function createWatchedTable(catalog, { known, watch }, place, { resultPanel, onShow }) {
  const format = formatOf(known.frames[0].settings);
  const board = createBoard(catalog, format);
  const drama = createDrama(catalog, format, board);
  const stage = createStage(catalog, () => {}, resultPanel);
  const odds = createOdds();
  const notice = h('p', { class: 'notice', 'data-id': 'notice', hidden: true });
  const play = h('div', { class: 'play' }, board.element);
  const element = h('div', { class: 'watched' }, odds.element, h('div', { class: 'notices' }, notice), play, stage.element);
  const director = createDirector((shot, pause) => present(/** @type {Shot} */ (shot), pause));
  const opened = Date.now();
  /** The latest step that the show has come to. Nothing tells of a later one. */
  let reached = 0;
  let told = known.frames.length;

  const news = () => /** @type {News} */ (known.news);
  const isLive = () => place.step === undefined;
  const newest = () => known.frames.length - (news().result ? 0 : 1);
  const shown = () => Math.min(place.step ?? reached, reached);

  /** So many steps are of decks whose audit the show has come to. */
  function audited() {
    if (reached >= known.frames.length) return reached;
    return known.frames.findLastIndex(({ view }, step) => step <= reached && view.events.some(({ kind }) => kind === 'audited'));
  }

  /**
   * A step as it stands, with nothing to act out.
   * @param {number} step
   * @returns {Shot}
   */
  function stillOf(step) {
    const frame = known.frames[Math.min(step, known.frames.length - 1)];
    const { result, sealed } = news();
    const view = step === known.frames.length - 1 ? { ...frame.view, sealed } : frame.view;
    return { ...frame, step, view, ...(step >= known.frames.length && { result, ending: endingOf(news()) }) };
  }

  /** @param {Shot} shot */
  function renderBoard(shot) {
    board.render(shot.step < audited() ? shot : { ...shot, hidden: undefined });
    renderOdds();
  }

  /** @param {Shot} shot */
  function renderStage(shot) {
    stage.render(shot);
    play.inert = !stage.element.hidden;
  }

  function renderOdds() {
    const step = shown();
    odds.render(stillOf(step), known.chances[step]);
  }

  function renderNotice() {
    const away = known.frames[0].players.filter((_, seat) => news().away[seat]);
    const text = news().lost ? t('watch.lost') : away.length > 1 ? t('watch.bothAway') : away.length ? t('watch.away', { name: away[0].name }) : '';
    if (text === notice.textContent) return;
    fill(set(notice, { hidden: !text }), icon('warning'), h('span', {}, text));
    announce(text);
  }

  /**
   * @param {Shot} shot
   * @param {Pause} pause
   */
  async function present(shot, pause) {
    const acted = shot.step > reached && !shot.reset && !shot.result;
    const events = acted ? shot.view.events : [];
    if (isLive() && events.length) await stage.draft()?.perform(shot, pause);
    reached = Math.min(shot.step, newest());
    if (!isLive()) return onShow();
    const endsDeck = events.some(closesDeck);
    renderBoard(shot);
    if (!endsDeck) renderStage(shot);
    onShow(acted ? shot : undefined);
    for (const event of events) if (isLive()) await pause(drama(event, shot));
    if (endsDeck && isLive()) renderStage(shot);
  }

  const catchUp = () => director.push({ ...stillOf(newest()), reset: true });

  /** @param {News} latest */
  function take({ from }) {
    renderNotice();
    const takenBack = from < told; // by a resignation that crossed them
    [told, reached] = [known.frames.length, Math.min(reached, newest())];
    if (takenBack || Date.now() - opened < CATCH_UP_TIME || told - from > CATCH_UP_STEPS || document.hidden) return catchUp();
    known.frames.slice(from).forEach((frame, i) => director.push(/** @type {Shot} */ ({ ...frame, step: from + i })));
    director.push(stillOf(newest()));
  }

  /** @param {number} [step] without one, it is live again */
  function show(step) {
    place.step = step;
    if (step === undefined) return catchUp();
    director.skip();
    const shot = { ...stillOf(shown()), reset: true };
    renderBoard(shot);
    renderStage(shot);
    onShow();
  }

  /** @type {(() => void) | undefined} */
  let stopWatching;
  element.addEventListener('pointerdown', (event) => event.target instanceof Element && event.target.closest('.felt, .stage') && director.skip());

  return {
    element,
    format,
    show,
    isLive,
    shown,
    audited,
    reached: () => reached,
    hasEnded: () => reached >= known.frames.length,
    start() {
      stopWatching = watch((changed) => {
        if (changed.news) take(changed.news);
        if (!changed.chances) return;
        renderOdds();
        onShow();
      });
      renderNotice();
      catchUp();
      if (!isLive()) show(place.step);
    },
    stop() {
      stopWatching?.();
      director.stop();
    },
  };
}

/** @typedef {ReturnType<typeof createWatchedTable>} WatchedTable */

// A finished match, step by step, with its hidden cards shown.

import { say, translator } from '../i18n.js';
import { goUp } from '../router.js';
import { announce, fill, h, iconButton, set, shortcutOf } from '../ui.js';
import { button, interlude, pageBar } from './page.js';
import { verdictBadge, verdictText } from './review/verdict.js';
import { createBoard } from './table/board.js';
import { linesOf, logEntry } from './table/side.js';
import { t as tableWords } from './table/strings.js';

/** @import { Catalog, Frame, Report, Review } from '../game/types.js' */
/** @import { Page } from '../router.js' */

const t = translator({
  title: ['Review', '振り返り'],
  nothing: ['There is nothing to replay', '再生できる内容がありません'],
  back: ['Go back', '戻る'],
  first: ['To the start', '最初へ'],
  previous: ['Step back', '1手戻る'],
  next: ['Step forward', '1手進む'],
  last: ['To the end', '最後へ'],
  step: ['Step', '手順'],
  seat: ['Watch from the other seat', '視点を切り替える'],
});

/**
 * The frames worth stopping at: those that say something to either seat, from the first deal on.
 * @param {Frame[][]} frames
 */
function stopsOf(frames) {
  const all = (frames[0] ?? []).map((_, i) => i);
  const telling = all.filter((i) => frames.some((side) => linesOf(side[i]).length));
  const dealt = telling.filter((i) => frames[0][i].view.base || i === telling.at(-1));
  return dealt.length ? dealt : all.slice(-1);
}

/** @param {Report} report */
function verdictScreen(report) {
  const leave = button('leave', 'back', t('back'), { class: 'button primary', click: goUp });
  return { element: interlude('review', goUp, verdictBadge(report), h('h1', {}, t('nothing')), verdictText(report), leave) };
}

/**
 * @param {Catalog} catalog
 * @param {Review} review
 * @param {{seat: number, step: number}} place is kept up to date, for the screen that follows a change of language
 * @returns {Page}
 */
export function reviewScreen(catalog, { report, frames }, place) {
  const stops = stopsOf(frames);
  if (!stops.length) return verdictScreen(report);
  const end = stops.length - 1;
  const targets = { first: () => 0, previous: () => place.step - 1, next: () => place.step + 1, last: () => end };
  /** @type {Record<string, () => number>} */
  const keys = { home: targets.first, arrowleft: targets.previous, arrowright: targets.next, end: targets.last };

  const board = createBoard(catalog);
  const log = h('ol', { class: 'log', tabindex: 0, 'aria-label': tableWords('log') });
  const progress = h('span', { class: 'label' });
  const counter = h('span', { class: 'label', 'aria-hidden': true });
  const slider = h('input', { type: 'range', min: 0, max: end, 'aria-label': t('step'), 'data-id': 'step', input: () => show(slider.valueAsNumber) });
  const steppers = /** @type {const} */ (['first', 'previous', 'next', 'last']).map((id) =>
    iconButton(id, t(id), { class: 'button', 'data-id': id, click: () => step(targets[id]()) }),
  );
  const seatButton = iconButton('swap', t('seat'), { class: 'button', 'data-id': 'seat', click: changeSeat });
  /** @type {HTMLElement[][]} the log's entries, by step */
  let entries = [];

  function writeLog() {
    const side = frames[place.seat];
    entries = stops.map((stop, at) => {
      const lines = side.slice(at ? stops[at - 1] + 1 : 0, stop + 1).flatMap(linesOf);
      return lines.map((line) => set(logEntry(line), { click: () => show(at) }));
    });
    fill(log, entries.flat());
  }

  /** @param {number} wanted */
  function show(wanted) {
    place.step = Math.max(0, Math.min(end, wanted));
    const frame = frames[place.seat][stops[place.step]];
    const { set_number: number, deck_number: deck } = frame.view;
    board.render(frame);
    set(element, { 'data-seat': place.seat, 'data-step': place.step });
    slider.value = String(place.step);
    set(slider, { 'aria-valuetext': `${place.step + 1} / ${end + 1}. ${said()}` });
    counter.textContent = `${place.step + 1} / ${end + 1}`;
    progress.textContent = tableWords(deck ? 'progress' : 'setOnly', { set: number || 1, deck, decks: catalog.decks_per_set });
    steppers.forEach((stepper, i) => set(stepper, { 'aria-disabled': place.step === (i < 2 ? 0 : end) }));
    entries.forEach((group, at) => group.forEach((entry) => set(entry, { 'aria-current': at === place.step ? 'step' : null, 'data-ahead': at > place.step })));
    scrollLog();
  }

  /** A tall log shows a little of what comes next. */
  function scrollLog() {
    const latest = entries[place.step].at(-1);
    if (latest) log.scrollTop = latest.offsetTop + latest.offsetHeight - log.clientHeight * (log.clientHeight > 200 ? 0.7 : 1);
  }

  function said() {
    return linesOf(frames[place.seat][stops[place.step]]).map((line) => say(line.text)).join(' ');
  }

  /** @param {number} wanted */
  function step(wanted) {
    const from = place.step;
    show(wanted);
    if (place.step !== from) announce(said());
  }

  function changeSeat() {
    place.seat = 1 - place.seat;
    writeLog();
    show(place.step);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const key = shortcutOf(event);
    if (!Object.hasOwn(keys, key) || document.querySelector('dialog')) return;
    event.preventDefault();
    step(keys[key]());
  }

  const resizes = new ResizeObserver(scrollLog);
  const element = h(
    'div',
    { class: 'review', 'data-screen': 'review' },
    pageBar(goUp, h('h1', {}, t('title')), verdictBadge(report)),
    h('div', { class: 'review-board' }, board.element),
    h('div', { class: 'review-notes' }, verdictText(report), log),
    h('div', { class: 'review-controls' }, h('div', { class: 'timeline' }, progress, counter, slider), h('div', { class: 'steppers' }, steppers, seatButton)),
  );
  return {
    element,
    mounted() {
      writeLog();
      show(place.step);
      resizes.observe(log);
      addEventListener('keydown', press);
    },
    dispose() {
      resizes.disconnect();
      removeEventListener('keydown', press);
    },
  };
}

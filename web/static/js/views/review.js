// A finished match, step by step, with its hidden cards shown and the coach's verdicts.

import { say, t } from '../i18n.js';
import { goUp } from '../router.js';
import { announce, fill, h, iconButton, openDialog, set } from '../ui.js';
import { formatOf } from './formats.js';
import { button, interlude, pageBar } from './page.js';
import { drawChart } from './review/chart.js';
import { MARKS, coachWords } from './review/coach.js';
import { createStepper } from './review/stepper.js';
import { summaryOf } from './review/summary.js';
import { verdictBadge, verdictText } from './review/verdict.js';
import { createBoard } from './table/board.js';
import { linesOf, logEntry } from './table/side.js';

/** @import { Catalog, Frame, Move, Review } from '../game/types.js' */
/** @import { Page } from '../router.js' */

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

/** @param {Review} review */
function verdictScreen(review) {
  const leave = button('leave', 'back', t('common.goBack'), { class: 'button primary', click: goUp });
  return { element: interlude('review', goUp, verdictBadge(review), h('h1', {}, t('review.nothing')), verdictText(review), leave) };
}

/**
 * @param {Catalog} catalog
 * @param {Review} review
 * @param {{seat: number, step: number}} place is kept up to date, for the screen that follows a change of language
 * @returns {Page}
 */
export function reviewScreen(catalog, review, place) {
  const { report, frames, coach } = review;
  const stops = stopsOf(frames);
  if (!stops.length) return verdictScreen(review);
  const end = stops.length - 1;

  const format = formatOf(frames[0][0].settings);
  const words = coachWords(format, report.players);
  const stopOf = (/** @type {Move} */ move) => stops.findIndex((stop, at) => stop >= move.step || at === end);
  const points = stops.map((stop, at) => ({
    chance: coach.chances[stop],
    chapter: format.chapter(frames[0][stop].view),
    moves: coach.moves.filter((move) => stopOf(move) === at),
    lessons: coach.lessons.filter(({ worst }) => stopOf(coach.moves[worst]) === at),
  }));

  const board = createBoard(catalog, format);
  const stepper = createStepper(show, () => announce(said()));
  const progress = h('span', { class: 'label' });
  const chances = h('span', { class: 'chances', 'data-id': 'chances' });
  const remark = h('p', { class: 'remark', 'data-id': 'remark', tabindex: 0 });
  const summary = h('section', { class: 'summary', 'aria-label': t('review.coach') });
  const plot = h('div', { class: 'plot' });
  const seatButton = iconButton('seats', t('review.seat'), { class: 'button', 'data-id': 'seat', 'data-repeats': true, click: changeSeat });
  const coachButton = iconButton('chart', t('review.coach'), { class: 'button', 'data-id': 'coach', click: openSummary });
  /** @type {ReturnType<typeof drawChart>} */
  let chart;
  /** @type {Move | undefined} the mistake last jumped to, since a draft's share one step */
  let sought;

  function writeLog() {
    const side = frames[place.seat];
    const entries = stops.map((stop, at) => side.slice(at ? stops[at - 1] + 1 : 0, stop + 1).flatMap(linesOf).map(logEntry));
    // Neither an absence nor a cheat is an event of the game, so the log has no line for it.
    const closing = report.verdict === 'unfinished' || report.verdict === 'cheat' ? [review.summary, review.result.cheat] : [];
    for (const text of closing) if (text) entries[end].push(h('li', { 'data-event': 'match_won' }, say(text)));
    stepper.write(entries);
  }

  function takeSeat() {
    writeLog();
    chart = drawChart(points, place.seat);
    fill(plot, chart.element);
    fill(summary, summaryOf(review, place.seat, jump));
    show(place.step);
  }

  function openSummary() {
    openDialog(t('review.coach'), (close) => {
      /** @param {Move} move */
      const leaveFor = (move) => {
        close();
        jump(move);
      };
      return [h('div', { class: 'summary', tabindex: 0 }, verdictText(review), summaryOf(review, place.seat, leaveFor)), button('close', 'close', t('common.close'), { class: 'button', click: close })];
    });
  }

  /** @param {Move} move */
  function jump(move) {
    sought = move;
    show(stopOf(move));
    announce(said());
  }

  /** A card's step still speaks of the call or the item that it answers. */
  function moveInView() {
    const { moves } = points[place.step];
    if (sought && moves.includes(sought)) return sought;
    if (moves.length) return moves.reduce((worst, move) => (move.cost > worst.cost ? move : worst));
    const waited = place.step > 0 && ['call', 'item'].includes(frames[0][stops[place.step - 1]].view.phase);
    return waited ? coach.moves.filter((move) => stopOf(move) < place.step).at(-1) : undefined;
  }

  /** @param {Move} move */
  function remarkOn(move) {
    const index = coach.moves.indexOf(move);
    const number = coach.lessons.findIndex(({ worst }) => worst === index);
    return [say(review.remarks[index]), number < 0 ? '' : say(review.lessons[number][2])];
  }

  function showCoach() {
    const move = moveInView();
    const [verdict, reason] = move ? remarkOn(move) : [];
    chart.follow(place.step);
    chances.textContent = words.chances(points[place.step].chance, place.seat);
    fill(remark, move && MARKS[move.grade] && h('b', { 'data-grade': move.grade, 'aria-hidden': true }, `${MARKS[move.grade]} `), verdict, !!reason && h('span', { class: 'reason' }, ` ${reason}`));
  }

  /** @param {number} wanted */
  function show(wanted) {
    place.step = wanted;
    const frame = frames[place.seat][stops[place.step]];
    board.render(frame);
    showCoach();
    set(element, { 'data-seat': place.seat, 'data-step': place.step });
    progress.textContent = format.progress(frame.view, catalog);
    stepper.mark(place.step, said());
  }

  function said() {
    const { moves, chance } = points[place.step];
    const lines = linesOf(frames[place.seat][stops[place.step]]).map((line) => say(line.text));
    return [...lines, ...moves.flatMap(remarkOn).filter(Boolean), words.spokenChances(chance, place.seat)].join(' ');
  }

  function changeSeat() {
    place.seat = 1 - place.seat;
    takeSeat();
  }

  const element = h(
    'div',
    { class: 'review', 'data-screen': 'review' },
    pageBar(goUp, h('h1', {}, t('review.title')), verdictBadge(review)),
    h('div', { class: 'review-board' }, board.element),
    h('div', { class: 'review-notes' }, verdictText(review), summary, stepper.log, remark),
    h('div', { class: 'review-controls' }, h('div', { class: 'timeline' }, progress, chances, stepper.counter, plot, stepper.slider), h('div', { class: 'steppers' }, stepper.buttons, seatButton, coachButton)),
  );
  return {
    element,
    mounted() {
      takeSeat();
      stepper.start();
    },
    dispose: stepper.stop,
  };
}

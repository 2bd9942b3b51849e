// A spectator's screen: the table, with the review's ways to step back.

import { say, t } from '../../i18n.js';
import { goUp } from '../../router.js';
import { tournamentPath } from '../../tournament/state.js';
import { announce, fill, h, icon, iconButton, set } from '../../ui.js';
import { button, pageBar } from '../page.js';
import { drawChart } from '../review/chart.js';
import { createStepper } from '../review/stepper.js';
import { linesOf } from '../table/side.js';
import { openWatchLink } from '../table/watch-link.js';
import { entriesOf, stopsOf } from './log.js';
import { followRematch } from './rematch.js';
import { resultPanel } from './result.js';
import { createWatchedTable } from './table.js';

/** @import { Broadcast } from '../../game/broadcast.js' */
/** @import { Catalog, Frame } from '../../game/types.js' */
/** @import { Page } from '../../router.js' */

/** @param {Frame} [frame] */
const spoken = (frame) => (frame ? linesOf(frame).map((line) => say(line.text)).join(' ') : '');

/**
 * @param {Catalog} catalog
 * @param {Broadcast} broadcast
 * @param {import('./table.js').Place} place
 * @param {{review: () => void, watch: (match: string) => void}} exits
 * @returns {Page}
 */
export function watchScreen(catalog, broadcast, place, exits) {
  const { known } = broadcast;
  const { match, players } = known.frames[0];
  const sitting = known.news?.terms.table;
  const table = createWatchedTable(catalog, broadcast, place, { resultPanel: (frame) => resultPanel(frame, ...resultActions()), onShow });
  const rematch = followRematch(known, table, exits.watch);
  const stepper = createStepper((at) => table.show(at < stops.length - 1 ? stops[at] : undefined), () => announce(spoken(known.frames[table.shown()])));
  const progress = h('span', { class: 'label' });
  const plot = h('div', { class: 'plot' });
  const toLive = stepper.buttons[3];
  /** @type {number[]} */
  let stops = [];
  let written = { audited: -1, names: '' };
  let marked = -1;

  /** @param {string} id @param {string} iconName @param {string} label @param {string} path */
  const link = (id, iconName, label, path) => h('a', { class: 'button', 'data-id': id, href: `#${path}` }, icon(iconName), label);

  function resultActions() {
    const { next, terms } = known.news ?? {};
    return [
      next && button('rematch', 'again', t('watch.rematch'), { class: 'button primary', click: () => exits.watch(next) }),
      button('review', 'chart', t('review.title'), { click: exits.review }),
      sitting ? link('tournament', 'trophy', t('watch.standings'), tournamentPath(sitting.tournament)) : terms?.rated && link('live', 'eye', t('watch.more'), '/live'),
    ];
  }

  /** An audit adds to the earlier lines, and anything else only to the last. */
  function writeLog() {
    const before = stops;
    const now = { audited: table.audited(), names: known.frames[0].players.map(({ name }) => name).join() };
    stops = stopsOf(known, table);
    const from = now.audited === written.audited && now.names === written.names ? Math.max(0, stops.findIndex((stop, at) => stop !== before[at] || at === stops.length - 1)) : 0;
    stepper.write(stops.slice(from).map((stop, i) => entriesOf(known, table, (stops[from + i - 1] ?? -1) + 1, stop)), from);
    written = now;
  }

  /** @param {number} at */
  function drawChances(at) {
    const { chances, frames } = known;
    if (!chances.length) return;
    const last = Math.min(chances.length, frames.length) - 1;
    const chart = drawChart(stops.map((stop) => Math.min(stop, last)).map((step) => ({ chance: chances[step], chapter: table.format.chapter(frames[step].view), lessons: [] })), 0);
    chart.follow(at);
    fill(plot, chart.element);
  }

  /** @param {Frame} [acted] */
  function onShow(acted) {
    const step = table.shown();
    const [live, over] = [table.isLive(), table.hasEnded()];
    writeLog();
    const at = stops.findIndex((stop) => stop >= step);
    stepper.mark(at, spoken(known.frames[step]), !live && step === marked);
    marked = step;
    drawChances(at);
    progress.textContent = table.format.progress(known.frames[Math.min(step, known.frames.length - 1)].view, catalog);
    const label = t(over ? 'review.step.last' : 'watch.toLive');
    fill(set(toLive, { 'aria-label': label, title: label, 'aria-disabled': live }), icon('last'), !over && t('watch.live'));
    set(element, { 'data-step': step, 'data-state': !live ? 'past' : over ? 'over' : 'live' });
    announce(spoken(acted));
    rematch.consider();
  }

  const checked = h('span', { class: 'badge good', 'data-id': 'checked', title: t('watch.checkedHelp') }, icon('shield'), t('watch.checked'));
  const where = sitting && h('a', { class: 'sitting', href: `#${tournamentPath(sitting.tournament)}` }, t('watch.sitting', { round: sitting.round, table: sitting.number }));
  const share = iconButton('share', t('spectators.link'), { class: 'button', 'data-id': 'share-match', click: () => openWatchLink(match) });
  const element = h(
    'div',
    { class: 'review watching', 'data-screen': 'watch', 'data-match': match },
    pageBar(goUp, h('h1', { class: 'visually-hidden' }, t('watch.versus', { first: players[0].name, second: players[1].name })), checked, where),
    h('div', { class: 'review-board' }, table.element),
    h('div', { class: 'review-notes' }, h('p', { class: 'verdict dim' }, t('watch.checkedHelp')), stepper.log),
    h('div', { class: 'review-controls' }, h('div', { class: 'timeline' }, progress, stepper.counter, plot, stepper.slider), h('div', { class: 'steppers' }, stepper.buttons, share)),
  );
  return {
    element,
    mounted() {
      table.start();
      stepper.start();
    },
    dispose() {
      table.stop();
      stepper.stop();
      rematch.stop();
    },
  };
}

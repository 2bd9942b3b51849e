// The strip at the top of the window, for a player whom a tournament is missing.

import { engagement } from '../../flow/online.js';
import { tableOnShow } from '../../flow/session.js';
import { t } from '../../i18n.js';
import { watchPrefs } from '../../prefs.js';
import { enter, seatNews, seats } from '../../tournament/seats.js';
import { tableId } from '../../tournament/state.js';
import { goToTable, summons } from '../../tournament/usher.js';
import { h, icon, iconButton, set } from '../../ui.js';
import { outcomeLine } from '../club/parts.js';
import { confirmDialog } from '../page.js';
import { countdown, wordRefusal } from './parts.js';
import { region } from './region.js';

/** @typedef {{id: string, kind: string, text: string, until?: string, label: string, act: () => void}} Notice */

/** @type {Set<string>} */
const dismissed = new Set();
const outcome = outcomeLine(wordRefusal);
const strip = region({ class: 'club-banner tournament-banner', role: 'complementary', hidden: true });

/** @returns {Notice | undefined} */
function summonsNotice() {
  const { table } = summons.values;
  if (!table) return undefined;
  const go = () => void outcome.run(() => goToTable(table.tournament));
  const act = () => (engagement()?.stage === 'playing' ? confirmDialog(t('tournament.switchAsk'), [t('tournament.switchHelp')], ['flag', t('tournament.toTable')], go) : go());
  return { id: tableId(table), kind: 'table', text: t('tournament.call', { round: table.round, name: table.opponent }), until: table.deadline, label: t('tournament.go'), act };
}

/** @returns {Notice | undefined} */
function pauseNotice() {
  const [id, seat] = [...seats].find(([, { status, state }]) => status === 'paused' && state !== 'finished') ?? [];
  if (!id || !seat || tableOnShow.values.live) return undefined;
  return { id: `${id} paused in ${seat.round}`, kind: 'paused', text: t('tournament.pausedIn', { name: seat.name }), label: t('tournament.back'), act: () => void outcome.run(() => enter(id)) };
}

/** @param {Notice} notice */
function face({ id, text, until, label, act }) {
  const dismiss = () => {
    dismissed.add(id);
    render();
  };
  return [
    icon('trophy'),
    h('p', {}, text, until && h('small', { class: 'dim' }, t('tournament.forfeitIn'), ' ', countdown(until))),
    h('button', { type: 'button', class: 'button primary small', 'data-id': 'answer', click: act }, label),
    iconButton('close', t('common.close'), { 'data-id': 'dismiss', click: dismiss }),
    outcome.element,
  ];
}

function render() {
  const notice = [summonsNotice(), pauseNotice()].find((one) => one && !dismissed.has(one.id));
  set(strip.element, { hidden: !notice, 'data-id': `${notice?.kind}-banner`, 'aria-label': t('tournament.one') });
  strip.show(() => notice && face(notice), notice ?? null);
}

export function startBanner() {
  document.querySelector('main')?.before(strip.element);
  for (const watch of [summons.watch, seatNews.watch, tableOnShow.watch, watchPrefs]) watch(render);
}

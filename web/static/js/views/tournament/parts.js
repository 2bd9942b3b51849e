// What the screens of tournaments share.

import { serverNow } from '../../club/api.js';
import { failureOf } from '../../game/failure.js';
import { language, t, tIfKnown } from '../../i18n.js';
import { clockText, h } from '../../ui.js';
import { named, wordError } from '../club/parts.js';
import { formatName } from '../fields.js';

/** @import { Entrant, Heading, Table, Tournament } from '../../tournament/types.js' */

const TICK = 250;
const HOUR = 3600_000;

/** @param {unknown} error */
export function wordRefusal(error) {
  const { why = failureOf(error).code } = /** @type {{why?: string}} */ (error);
  return tIfKnown(`tournament.refusal.${why}`) ?? wordError(error);
}

/** @param {string} time */
function whenText(time) {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(language(), { ...(!today && { weekday: 'short', month: 'short', day: 'numeric' }), hour: 'numeric', minute: '2-digit' });
}

/**
 * Counts down the last hour, for as long as it is in the document.
 * @param {string} time
 */
export function countdown(time) {
  const element = h('b', { role: 'timer', 'data-id': 'countdown' });
  function show() {
    const left = Math.max(0, Date.parse(time) - serverNow());
    const text = left < HOUR ? t('tournament.in', { time: clockText(Math.ceil(left / 1000)) }) : '';
    if (element.textContent !== text) element.textContent = text;
    if (left) setTimeout(() => element.isConnected && show(), TICK);
  }
  show();
  return element;
}

/** @param {Heading} heading */
export const kindText = ({ system, settings, field }) => [t(`tournament.system.${system}`), formatName(settings.format), field !== 'all' && t(`tournament.field.${field}`)].filter(Boolean).join(' · ');

/** @param {Heading} heading */
export const startText = ({ starts }) => (starts ? t('tournament.startsAt', { when: whenText(starts) }) : t('tournament.startsByHand'));

/**
 * A knockout's rounds halve its field, and those beyond are further matches of its final.
 * @param {Tournament} event
 */
export const bracketDepth = ({ rounds }) => 1 + Math.ceil(Math.log2(rounds[0]?.at(-1)?.table ?? 1));

/**
 * @param {Tournament} event
 * @param {number} round from 1
 */
export function roundName(event, round) {
  const toGo = event.system === 'knockout' ? bracketDepth(event) - round : Infinity;
  if (toGo <= 0) return event.final > 1 ? t('tournament.finalMatch', { match: 1 - toGo }) : t('tournament.final');
  return toGo === 1 ? t('tournament.semifinals') : toGo === 2 ? t('tournament.quarterfinals') : t('tournament.round', { round });
}

/** @param {Tournament} event */
export const openTables = ({ rounds }) => (rounds.at(-1) ?? []).filter(({ state }) => state !== 'done');

/**
 * @param {Tournament} event
 * @returns {[text: string, until?: string]} where it stands, and when that will change
 */
export function stateOf(event) {
  const { state, starts, rounds, planned_rounds: planned, next_round: next } = event;
  if (state === 'open' && event.paused) return [t('tournament.paused')];
  if (state === 'open') return starts && Date.parse(starts) < serverNow() && event.players.length < 2 ? [t('tournament.awaitsSecond')] : [startText(event), starts];
  if (state === 'finished') return [t('tournament.state.finished')];
  const [round, tables] = [rounds.length, openTables(event).length];
  const name = event.system === 'knockout' ? roundName(event, round) : t('tournament.roundOf', { round, planned: Math.max(round, planned) });
  if (tables) return [`${name} · ${event.ending ? t('tournament.ending') : event.paused ? t('tournament.pausing') : t('tournament.tablesLeft', { tables })}`];
  if (event.paused) return [t('tournament.paused')];
  return next && Date.parse(next) > serverNow() ? [t('tournament.nextRound', { round: roundName(event, round + 1) }), next] : [t('tournament.awaitsPlayers')];
}

/**
 * @param {Tournament} event
 * @param {string} key
 * @returns {Pick<Entrant, 'key' | 'name' | 'bot'> & Partial<Entrant>}
 */
export const entrantOf = (event, key) => event.byKey.get(key) ?? { key, name: '', bot: false };

/** @param {Parameters<typeof named>[0] & Partial<Entrant>} player */
export const who = (player) => h('span', { class: 'who' }, named(player));

/**
 * The way to a table's match: live while it is on, and its review once the club has it.
 * @param {Table} table
 */
export function matchPath({ state, match, reason = '' }) {
  if (!match) return undefined;
  return state === 'playing' ? `/watch/${match}` : ['played', 'resigned', 'cheat'].includes(reason) ? `/club/match/${match}` : undefined;
}

/** @param {Table} table */
export function outcomeText({ state, reason, winner }) {
  if (state !== 'done') return t(`tournament.table.${state}`);
  return reason === 'bye' && !winner ? t('tournament.sitsOut') : (tIfKnown(`tournament.reason.${reason}`) ?? '');
}

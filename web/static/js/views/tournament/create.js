// The form that makes a tournament.

import { failure } from '../../game/failure.js';
import { t } from '../../i18n.js';
import { replace } from '../../router.js';
import { createTournament } from '../../tournament/api.js';
import { tournamentPath } from '../../tournament/state.js';
import { h, set } from '../../ui.js';
import { outcomeLine } from '../club/parts.js';
import { choice, form } from '../fields.js';
import { button, page } from '../page.js';
import { selectField, settingsFields, usualSettings } from '../settings.js';
import { runAsMember } from './own.js';
import { wordRefusal } from './parts.js';

const MAX_NAME = 60;
const MAX_ROUNDS = 20;
const MAX_FINAL = 4;
const MAX_AHEAD = 30 * 24 * 3600_000;
const QUARTER = 15 * 60_000;
const SYSTEMS = /** @type {const} */ (['swiss', 'round-robin', 'knockout']);
const FIELDS = /** @type {const} */ (['all', 'people', 'bots']);
const BREAKS = [0, 10, 20, 30, 60, 120, 300, 600];
const WAITS = [10, 30, 60, 120, 300, 600];

// Kept while the page is open, so that the form is as the organiser left it.
const plan = { name: '', system: 'swiss', field: 'all', rounds: 0, final: 1, break: 20, no_show: 60 };
const start = { how: 'button', at: '' };
const settings = usualSettings();

/** @param {number} time as a datetime-local field has it */
const localTime = (time) => new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** @param {number} last */
const upTo = (last) => Array.from({ length: last }, (_, i) => i + 1);

/**
 * @param {'break' | 'no_show'} key
 * @param {number[]} lengths
 */
const secondsField = (key, lengths) => selectField(key.replace('_', '-'), t(`tournament.form.${key}`), lengths.map((seconds) => [seconds, t('friend.seconds', { seconds })]), plan[key], (seconds) => (plan[key] = seconds));

function systemFields() {
  /** @type {[number, string][]} */
  const counts = upTo(MAX_ROUNDS).map((count) => [count, String(count)]);
  const rounds = selectField('rounds', t('tournament.form.rounds'), [[0, t('tournament.form.enough')], ...counts], plan.rounds, (count) => (plan.rounds = count));
  const final = choice('final', t('tournament.form.final'), upTo(MAX_FINAL).map((value) => ({ value, label: String(value) })), plan.final, (wins) => (plan.final = wins));
  /** @param {string} system */
  function choose(system) {
    plan.system = system;
    [rounds.hidden, final.hidden] = [system !== 'swiss', system !== 'knockout'];
  }
  choose(plan.system);
  const options = SYSTEMS.map((value) => ({ value, label: t(`tournament.system.${value}`), hint: t(`tournament.system.${value}.hint`) }));
  return [choice('system', t('tournament.form.system'), options, plan.system, choose), rounds, final];
}

function startFields() {
  start.at ||= localTime(QUARTER * Math.ceil(Date.now() / QUARTER + 1));
  const time = h('input', { type: 'datetime-local', 'data-id': 'starts', value: start.at, input: () => (start.at = time.value) });
  const field = h('label', { class: 'field' }, t('tournament.form.time'), time);
  /** @param {string} how */
  function choose(how) {
    start.how = how;
    field.hidden = time.disabled = how !== 'time';
  }
  choose(start.how);
  const options = /** @type {const} */ (['button', 'time']).map((value) => ({ value, label: t(`tournament.form.start.${value}`) }));
  return [choice('start', t('tournament.form.start'), options, start.how, choose), field];
}

/** The server would say the same of these, but in English. */
function startTime() {
  if (start.how !== 'time') return undefined;
  const time = new Date(start.at).getTime();
  if (Number.isNaN(time)) throw failure('no_time', '');
  if (time > Date.now() + MAX_AHEAD) throw failure('far', '');
  return new Date(time).toISOString();
}

export function createScreen() {
  const outcome = outcomeLine(wordRefusal);
  const name = h('input', { type: 'text', autocomplete: 'off', 'data-id': 'title', maxlength: MAX_NAME, value: plan.name, input: () => (plan.name = name.value) });
  const match = settingsFields(settings, () => true);

  async function create() {
    if (!plan.name.trim()) {
      name.focus({ preventScroll: true });
      throw failure('no_name', '');
    }
    const { system, rounds, final } = plan;
    const length = { rounds: (system === 'swiss' && rounds) || undefined, final: system === 'knockout' ? final : undefined };
    const { id } = await createTournament({ ...plan, ...length, name: plan.name.trim(), settings: match.chosen(), starts: startTime() });
    plan.name = start.at = '';
    if (name.isConnected) replace(tournamentPath(id));
  }

  const field = choice('field', t('tournament.form.field'), FIELDS.map((value) => ({ value, label: t(`tournament.field.${value}`) })), plan.field, (value) => (plan.field = value));
  const times = h('div', { class: 'filters' }, secondsField('break', BREAKS), secondsField('no_show', WAITS));
  const more = h('details', { class: 'more' }, h('summary', { 'data-id': 'more-settings' }, t('tournament.form.more')), h('div', { class: 'club-side' }, field, times, match.draft, match.clocks, match.odds));
  const fields = form(
    () => runAsMember(outcome, create),
    h('label', { class: 'field' }, t('tournament.form.name'), name),
    ...systemFields(),
    match.format,
    match.sets,
    ...startFields(),
    more,
    h('p', { class: 'dim fine' }, t('tournament.form.public')),
    outcome.element,
    button('create', 'trophy', t('tournament.form.create'), { type: 'submit', class: 'button primary' }),
  );
  return { element: page('new-tournament', t('tournament.new'), set(fields, { novalidate: true })) };
}

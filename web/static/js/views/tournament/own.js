// The visitor's own part in a tournament: entering it, where they stand, and leaving it.

import { club } from '../../club/state.js';
import { failureOf } from '../../game/failure.js';
import { t } from '../../i18n.js';
import { enter, followHere, stepOut, withdraw } from '../../tournament/seats.js';
import { listed } from '../../tournament/state.js';
import { goToTable } from '../../tournament/usher.js';
import { h, openDialog } from '../../ui.js';
import { invitationForm } from '../club/join.js';
import { linkButton, nameOf, outcomeLine } from '../club/parts.js';
import { form, nameField } from '../fields.js';
import { button, confirmDialog } from '../page.js';
import { notifyButton } from '../waiting.js';
import { entrantOf, matchPath, openTables, wordRefusal } from './parts.js';
import { region } from './region.js';

/** @import { Entrant, Tournament } from '../../tournament/types.js' */

/**
 * Asks for an invitation if the club wants one, and then tries again.
 * @param {ReturnType<typeof outcomeLine>} outcome
 * @param {() => Promise<void>} work
 */
export function runAsMember(outcome, work) {
  /** @param {unknown} error */
  function askInvitation(error) {
    if (failureOf(error).code !== 'members_only') throw error;
    const title = t('club.refusal.members_only.what');
    openDialog(title, (close) => {
      const fields = invitationForm(() => {
        close();
        runAsMember(outcome, work);
      });
      fields.className = 'club-section';
      return [h('h2', {}, title), h('p', { class: 'dim' }, t('club.refusal.members_only.next')), fields];
    });
  }
  void outcome.run(() => work().catch(askInvitation));
}

/**
 * @param {Tournament} event
 * @param {Entrant} [me]
 */
function standingOf({ id, state, late_entry: late, field, rounds, system }, me) {
  if (state === 'finished') return me && rounds.length && me.status !== 'removed' ? 'done' : 'nothing';
  if (!me) return field === 'bots' ? 'bots' : state === 'open' || late ? 'newcomer' : 'closed';
  if (me.status === 'withdrawn') return state === 'open' ? 'newcomer' : system === 'knockout' ? 'out' : 'withdrawn';
  if (me.status !== 'active') return me.status;
  if (!listed('entered').includes(id)) return 'elsewhere';
  const result = me.results[rounds.length - 1];
  return state === 'open' ? 'entered' : result === 'pending' ? 'seated' : result === 'bye' && system !== 'round-robin' ? 'bye' : 'resting';
}

/**
 * @param {string} id
 * @param {() => void} changed
 */
export function ownPanel(id, changed) {
  const [panel, outcome] = [region(), outcomeLine(wordRefusal)];
  const score = h('p', { class: 'dim', 'data-id': 'own-score' });
  const comeIn = () => runAsMember(outcome, () => enter(id).then(changed));
  const primary = (/** @type {string} */ name, /** @type {string} */ iconName, /** @type {string} */ label, /** @type {() => void} */ click) => button(name, iconName, label, { class: 'button primary', click });

  /** @param {Tournament} event */
  function leaving({ state, system }) {
    const go = () => outcome.run(() => withdraw(id).then(changed));
    const help = t(system === 'knockout' ? 'tournament.withdrawHelp.knockout' : 'tournament.withdrawHelp.rounds');
    const click = () => (state === 'open' ? go() : confirmDialog(t('tournament.withdrawAsk'), [help], ['flag', t('tournament.withdraw')], go));
    return button('withdraw', 'flag', t('tournament.withdraw'), { class: 'button small', click });
  }

  /** @param {Tournament} event */
  function entryForm({ state }) {
    const submit = button('enter', 'trophy', t('tournament.enter'), { type: 'submit', class: 'button primary' });
    const notes = [state === 'running' && t('tournament.lateEntry'), t('tournament.public')].filter(Boolean).join(' ');
    return form(comeIn, h('div', { class: 'field-and-button' }, nameField(), submit), h('p', { class: 'dim fine' }, notes), outcome.element);
  }

  /** @param {Tournament} event */
  function show(event) {
    const me = event.byKey.get(club.key);
    const standing = standingOf(event, me);
    const tables = openTables(event);
    const other = tables.find(({ players }) => players.includes(club.key))?.players.find((key) => key !== club.key);
    const name = other ? nameOf(entrantOf(event, other)) : '';
    const top = tables.find(({ state, players }) => state === 'playing' && !players.includes(club.key));
    const watchPath = top && matchPath(top);
    const watch = () => watchPath && linkButton('watch-top', 'eye', t('tournament.watchTop'), watchPath);
    const practise = () => linkButton('practice', 'bot', t('home.mode.practice'), '/practice');
    const rest = () => event.system !== 'knockout' && button('step-out', 'pause', t('tournament.stepOut'), { class: 'button small', click: () => stepOut(id) });
    const between = () => [watch(), practise(), rest(), leaving(event)];
    const back = () => [primary('return', 'undo', t('tournament.back'), comeIn), standing === 'paused' && leaving(event)];
    /** @type {Partial<Record<typeof standing, () => import('../../ui.js').Child[]>>} */
    const ways = {
      entered: () => [practise(), leaving(event), notifyButton()],
      resting: between,
      bye: between,
      paused: back,
      withdrawn: back,
      seated: () => [primary('to-table', 'bolt', t('tournament.toTable'), () => outcome.run(() => goToTable(id))), leaving(event)],
      elsewhere: () => [primary('play-here', 'bolt', t('failure.remedy.move'), () => followHere(id)), leaving(event)],
      out: () => [watch()],
      closed: () => [watch()],
      bots: () => [watch()],
    };
    score.textContent = me && event.rounds.length ? t('tournament.ownScore', { rank: me.rank, all: event.players.length, points: me.points }) : '';

    function face() {
      if (standing === 'nothing') return false;
      if (standing === 'newcomer') return entryForm(event);
      const buttons = ways[standing]?.().filter(Boolean) ?? [];
      return h('section', { class: 'panel' }, h('p', { role: 'status' }, t(`tournament.own.${standing}`, { name, id })), score, buttons.length > 0 && h('div', { class: 'row' }, buttons), outcome.element);
    }
    panel.element.dataset.standing = standing;
    panel.show(face, [standing, name, event.state, standing !== 'newcomer' && watchPath]);
  }

  panel.element.dataset.id = 'own';
  return { element: panel.element, show };
}

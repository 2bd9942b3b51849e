// What the organiser, and the club's admins, can do to a tournament.

import { club } from '../../club/state.js';
import { t } from '../../i18n.js';
import { organise } from '../../tournament/api.js';
import { checkbox } from '../../switches.js';
import { h, iconButton, openDialog } from '../../ui.js';
import { nameOf, outcomeLine } from '../club/parts.js';
import { choice } from '../fields.js';
import { button, cancelButton } from '../page.js';
import { entrantOf, roundName, wordRefusal } from './parts.js';
import { region } from './region.js';

/** @import { Entrant, Table, Tournament } from '../../tournament/types.js' */
/** @import { Child } from '../../ui.js' */

/** @param {Tournament} event */
const mayOrganise = ({ organiser }) => club.admin || (!!club.key && club.key === organiser.key);

/**
 * @param {string} id
 * @param {(event?: Tournament) => void} redraw
 */
export function organiserTools(id, redraw) {
  const [panel, outcome] = [region(), outcomeLine(wordRefusal)];
  let managing = false;

  /** @param {Parameters<typeof organise>[1]} action */
  const act = async (action) => redraw(await organise(id, action));

  /**
   * A refusal shows in the dialog, since the row that led to it may be far from anything else.
   * @param {string} question
   * @param {Child[]} content
   * @param {[iconName: string, label: string]} yes
   * @param {() => Parameters<typeof organise>[1]} action
   */
  function ask(question, content, yes, action) {
    const answer = outcomeLine(wordRefusal);
    openDialog(question, (close) => {
      const confirm = button('confirm', ...yes, { class: 'button primary', click: () => answer.run(() => act(action()).then(close)) });
      return [h('h2', {}, question), ...content, answer.element, h('div', { class: 'row' }, cancelButton(close), confirm)];
    });
  }

  const help = (/** @type {string} */ text) => h('p', { class: 'dim' }, text);

  /** @param {Tournament} event */
  function buttons({ state, paused, ending, system, starts }) {
    const start = () => ask(t('tournament.startAsk'), [help(t(system === 'knockout' ? 'tournament.startHelp.closed' : 'tournament.startHelp.late'))], ['bolt', t('tournament.start')], () => ({ action: 'start' }));
    const [endAsk, endHelp, endLabel] = state === 'open' ? [t('tournament.callOffAsk'), t('tournament.callOffHelp'), t('tournament.callOff')] : [t('tournament.endAsk'), t('tournament.endHelp'), t('tournament.end')];
    const end = () => ask(endAsk, [help(endHelp)], ['flag', endLabel], () => ({ action: 'end' }));
    const toggle = () => outcome.run(() => act({ action: paused ? 'resume' : 'pause' }));
    if (state === 'finished' || ending) return false;
    return h(
      'div',
      { class: 'row' },
      state === 'open' && button('start', 'bolt', t('tournament.start'), { class: 'button primary', click: start }),
      (state === 'running' || paused || starts) && button('pause', paused ? 'next' : 'pause', t(paused ? 'tournament.resume' : 'tournament.pause'), { 'data-paused': paused, class: paused ? 'button primary' : 'button', click: toggle }),
      button('end', 'flag', endLabel, { click: end }),
    );
  }

  /** @param {Tournament} event */
  function show(event) {
    const manage = (/** @type {boolean} */ wanted) => {
      managing = wanted;
      redraw();
    };
    const face = () => h('section', { class: 'panel', 'data-id': 'organiser' }, h('h2', { class: 'label' }, t('tournament.organiser')), buttons(event), checkbox('manage', t('tournament.manage'), managing, manage), outcome.element);
    panel.show(() => mayOrganise(event) && face(), [mayOrganise(event), event.state, event.paused, event.ending]);
  }

  /** @param {Tournament} event */
  const isManaging = (event) => managing && mayOrganise(event);

  /** @param {Entrant} player */
  function removeButton(player) {
    const name = nameOf(player);
    const click = () => ask(t('tournament.removeAsk', { name }), [help(t('tournament.removeHelp'))], ['trash', t('tournament.remove')], () => ({ action: 'remove', key: player.key }));
    return player.status !== 'removed' && iconButton('trash', t('tournament.removeOne', { name }), { 'data-id': 'remove', click });
  }

  /**
   * @param {Tournament} event
   * @param {number} round
   * @param {Table} table
   */
  function correctButton(event, round, { table, players, state, winner: present }) {
    function click() {
      let winner = present ?? '';
      const options = [...players.map((value) => ({ value, label: nameOf(entrantOf(event, value)) })), { value: '', label: t('tournament.bothLose') }];
      const content = [choice('winner', t('tournament.winner'), options, winner, (key) => (winner = key)), help(t('tournament.correctHelp'))];
      ask(t('tournament.correctAsk', { round: roundName(event, round), table }), content, ['check', t('admin.save')], () => ({ action: 'correct', round, table, winner: winner || undefined }));
    }
    const settled = state !== 'playing' || players.some((key) => entrantOf(event, key).status === 'removed');
    return players.length === 2 && settled && button('correct', 'undo', t('tournament.correct'), { class: 'button small', click });
  }

  return {
    element: panel.element,
    show,
    isManaging,
    remover: (/** @type {Tournament} */ event) => (isManaging(event) && event.state !== 'finished' ? removeButton : undefined),
    corrector: (/** @type {Tournament} */ event, /** @type {number} */ round) => (/** @type {Table} */ table) => isManaging(event) && correctButton(event, round, table),
  };
}

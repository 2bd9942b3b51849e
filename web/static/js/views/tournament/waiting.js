// A player at their table, whose opponent has yet to come.

import { engagement, leave } from '../../flow/online.js';
import { t } from '../../i18n.js';
import { seatNews, seats, stepOut } from '../../tournament/seats.js';
import { h } from '../../ui.js';
import { shuffler } from '../loading.js';
import { confirmDialog, interlude } from '../page.js';
import { waitLine, waitingButtons } from '../waiting.js';
import { countdown } from './parts.js';
import { region } from './region.js';

/** @import { Sitting } from '../../tournament/types.js' */

/** @param {Sitting} table */
export function confirmGettingUp({ tournament }) {
  confirmDialog(t('tournament.getUpAsk'), [t('tournament.getUpHelp')], ['pause', t('tournament.getUp')], () => {
    if (engagement()?.stage !== 'waiting') return;
    stepOut(tournament);
    leave();
  });
}

/**
 * @param {Sitting} table
 * @param {import('../waiting.js').WaitingActions} actions
 */
export function tableWaitScreen({ tournament, name, round, opponent, deadline }, actions) {
  const limit = region();
  /** A server that has been away puts it off. */
  function showDeadline() {
    const until = seats.get(tournament)?.deadline ?? deadline;
    limit.show(() => until && h('p', { class: 'dim' }, t('tournament.deadline'), ' ', countdown(until)), [until]);
  }
  showDeadline();
  const line = waitLine(() => t('tournament.atTable'));
  const element = interlude(
    'tournament-table',
    actions.cancel,
    shuffler(),
    h('p', { class: 'dim' }, h('bdi', {}, name), ` · ${t('tournament.round', { round })}`),
    h('h1', {}, t('club.waitingFor', { name: opponent })),
    line.element,
    limit.element,
    waitingButtons(actions),
  );
  element.querySelector('[data-id=cancel]')?.lastChild?.replaceWith(t('tournament.leave')); // its dialog has a Cancel of its own
  return { element, showWait: line.showWait, dispose: seatNews.watch(showDeadline) };
}

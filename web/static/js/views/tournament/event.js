// A tournament's one link: for entering it, following it and running it.

import { ask } from '../../club/api.js';
import { watchClub } from '../../club/state.js';
import { t } from '../../i18n.js';
import { goUp, nameDocument } from '../../router.js';
import { followTournament, isMissing, routeOf } from '../../tournament/api.js';
import { tournamentPath, watchEntries } from '../../tournament/state.js';
import { download, fill, h, set } from '../../ui.js';
import { linkButton, outcomeLine, section, troubleNote } from '../club/parts.js';
import { clockLength } from '../fields.js';
import { button, page } from '../page.js';
import { usualSettings } from '../settings.js';
import { copyField, linkTo, qrCode } from '../sharing.js';
import { organiserTools } from './organiser.js';
import { ownPanel } from './own.js';
import { countdown, kindText, stateOf } from './parts.js';
import { region } from './region.js';
import { resultsSection } from './results.js';
import { podium } from './standings.js';

/** @import { Tournament } from '../../tournament/types.js' */

/** Where a tournament stands, or that the server is away. */
export function stateLine() {
  const line = region({ class: 'state-line', 'data-id': 'state' });
  return {
    element: line.element,
    /** @param {Tournament} event */
    show(event) {
      const [text, until] = stateOf(event);
      line.element.dataset.state = event.state;
      line.show(() => h('p', { class: event.state === 'finished' ? '' : 'beacon' }, text, ' ', until && countdown(until)), [text, until]);
    },
    showLost: () => line.show(() => h('p', { class: 'beacon', 'data-lost': true }, t('waiting.serverLost')), 'lost'),
  };
}

/** @param {Tournament} event */
export const noteOf = ({ note, planned_rounds: planned }) => !!note && h('p', { class: 'note', 'data-id': 'note' }, t(`tournament.note.${note}`, { planned }));

/** @param {string} id */
function sharePanel(id) {
  const link = linkTo(tournamentPath(id));
  const projector = set(linkButton('projector', 'eye', t('projector.open'), `/projector/${id}`), { target: '_blank' });
  return h('section', { class: 'panel share' }, qrCode(link, t('tournament.qr')), copyField('link', t('tournament.link'), link, { share: true }), projector);
}

/** @param {Tournament} event */
function terms({ organiser, system, planned_rounds: planned, final, settings: chosen, break: pause, no_show: wait }) {
  const settings = { ...usualSettings(), ...chosen };
  const lines = [
    !!organiser.name && t('tournament.by', { name: organiser.name }),
    t(`tournament.system.${system}.hint`),
    system !== 'knockout' && planned > 0 && t('tournament.terms.rounds', { planned }),
    system === 'knockout' && final > 1 && t('tournament.terms.final', { final }),
    settings.format !== 'z' && `${t('friend.sets')}: ${settings.sets}`,
    `${t('friend.clock.clock')}: ${clockLength(settings.clock)}`,
    t('tournament.terms.times', { pause: pause ?? 0, wait }),
  ];
  return section(t('tournament.terms'), h('ul', { class: 'dim fine terms-list' }, lines.map((line) => line && h('li', {}, line))));
}

/** @param {string} id */
function exportsSection(id) {
  const outcome = outcomeLine();
  /** @param {'standings' | 'matches' | 'records'} what @param {string} kind */
  const file = (what, kind) => {
    const click = () => outcome.run(async () => download(`highlow-${id}-${what}.${kind}`, await ask(`${routeOf(id)}/${what}.${kind}`, { file: true })));
    return button(`export-${what}`, 'download', t(`tournament.export.${what}`), { class: 'button small', click });
  };
  return section(t('admin.export'), h('div', { class: 'row' }, file('standings', 'csv'), file('matches', 'csv'), file('records', 'zip'), outcome.element));
}

/**
 * @param {string} id
 * @returns {import('../../router.js').Page}
 */
export function eventScreen(id) {
  /** @type {Tournament | undefined} */
  let event;
  const [line, head, about] = [stateLine(), region(), region({ 'data-id': 'terms' })];
  const own = ownPanel(id, () => following.freshen());
  const tools = organiserTools(id, show);
  const results = resultsSection(id, tools);
  const [kind, files] = [h('p', { class: 'dim fine' }), exportsSection(id)];
  const columns = h(
    'div',
    { class: 'club-columns' },
    h('div', { class: 'club-side' }, head.element, own.element, tools.element, results.element),
    h('div', { class: 'club-side' }, sharePanel(id), about.element, files),
  );
  const body = h('div', { class: 'club-side' }, h('p', { class: 'dim' }, t('club.loading')));
  const element = page('tournament', t('tournament.one'), h('div', {}, kind, line.element), body);

  function show(latest = event) {
    if (!latest) return;
    if (!event) {
      element.querySelector('h1')?.replaceChildren(h('bdi', {}, latest.name));
      fill(body, columns);
      queueMicrotask(nameDocument);
    }
    event = latest;
    kind.textContent = kindText(latest);
    head.show(() => [noteOf(latest), podium(latest)]);
    about.show(() => terms(latest));
    files.hidden = !latest.rounds.length;
    for (const part of [line, own, tools, results]) part.show(latest);
  }

  const following = followTournament(id, show, (failure) => {
    if (event || !isMissing(failure)) line.showLost();
    else fill(body, troubleNote(t('tournament.missing')), h('p', { class: 'list-foot' }, button('leave', 'trophy', t('tournament.all'), { click: goUp })));
  });
  const stops = [following.stop, watchClub(() => show()), watchEntries(() => show())];
  return { element, dispose: () => stops.forEach((stop) => stop()) };
}

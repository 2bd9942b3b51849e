// The tabs of a tournament's screen: its standings, its rounds, and its cross-table or bracket.

import { club } from '../../club/state.js';
import { t } from '../../i18n.js';
import { h, set } from '../../ui.js';
import { nothing } from '../club/list.js';
import { nameOf } from '../club/parts.js';
import { MAX_NAME_LENGTH, VERBATIM, choice } from '../fields.js';
import { bracket } from './bracket.js';
import { crossTable } from './cross.js';
import { pageOf, stepper } from './pager.js';
import { entrantOf, roundName } from './parts.js';
import { region } from './region.js';
import { tableList } from './rounds.js';
import { standingsTable, tieBreakLegend } from './standings.js';

/** @import { Tournament } from '../../tournament/types.js' */

const PAGE_SIZE = 32;
const BRACKET_LEVELS = 5;
/** A shorter list needs no search. */
const SEARCHED_FROM = 17;

/** @param {string} id */
const firstLook = (id) => ({ id, tab: 'standings', page: 0, search: '', round: /** @type {number | undefined} */ (undefined) });

/** Where the visitor was, for when they come back from a match. Without a round, it is the latest. */
let look = firstLook('');

/** @param {string} text */
const folded = (text) => text.normalize('NFKC').toLowerCase().trim();

/**
 * @param {string} id
 * @param {ReturnType<typeof import('./organiser.js').organiserTools>} tools
 */
export function resultsSection(id, tools) {
  if (look.id !== id) look = firstLook(id);
  /** @type {Tournament} */
  let event;
  const [tabs, body] = [region(), region({ 'data-id': 'results' })];
  const search = h('input', { ...VERBATIM, type: 'search', 'data-id': 'search', maxlength: MAX_NAME_LENGTH, value: look.search, input: () => turn({ search: search.value, page: 0 }) });
  const searchField = h('label', { class: 'field', hidden: true }, t('tournament.search'), search);

  /** @param {Partial<typeof look>} to */
  function turn(to) {
    Object.assign(look, to);
    show(event);
  }

  const paging = () => ({ page: look.page, turn: (/** @type {number} */ page) => turn({ page }) });
  const isSought = (/** @type {string} */ key) => folded(nameOf(entrantOf(event, key))).includes(folded(look.search));

  /**
   * A page of what is sought, and the player's own row though it belongs on another.
   * @template Item
   * @param {Item[]} items
   * @param {(item: Item) => string[]} keysOf
   * @param {(shown: Item[]) => (HTMLElement | false)[]} draw
   */
  function paged(items, keysOf, draw) {
    const found = look.search ? items.filter((item) => keysOf(item).some(isSought)) : items;
    const { shown, pager } = pageOf(found, PAGE_SIZE, paging());
    const own = found.find((item) => keysOf(item).includes(club.key) && !shown.includes(item));
    return found.length ? [pager, ...draw(own ? [own, ...shown] : shown)] : [nothing(t(items.length ? 'admin.nobody' : 'tournament.nobody'))];
  }

  const views = {
    standings: () => paged(event.players, ({ key }) => [key], (shown) => [standingsTable(event, shown, { tool: tools.remover(event) }), event.rounds.length > 0 && tieBreakLegend(event)]),
    cross: () => paged(event.players, ({ key }) => [key], (shown) => crossTable(event, shown)),
    bracket: () => bracket(event, BRACKET_LEVELS, paging()),
    rounds() {
      const count = event.rounds.length;
      const at = Math.min(look.round ?? count, count - 1);
      const rounds = stepper('round', roundName(event, at + 1), at, count, (to) => turn({ round: to === count - 1 ? undefined : to, page: 0 }));
      return [rounds, ...paged(event.rounds[at].filter(({ players }) => players.length), ({ players }) => players, (shown) => [tableList(event, shown, tools.corrector(event, at + 1))])];
    },
  };

  /** @param {Tournament} latest */
  function show(latest) {
    event = latest;
    /** @type {(keyof views)[]} */
    const names = event.rounds.length ? ['standings', 'rounds', event.system === 'knockout' ? 'bracket' : 'cross'] : [];
    const tab = names.find((name) => name === look.tab) ?? 'standings';
    const options = names.map((value) => ({ value, label: t(`tournament.tab.${value}`) }));
    const heading = () => h('h2', {}, t('tournament.entrants', { count: event.players.length }));
    tabs.show(() => (names.length ? choice('tab', t('tournament.tab'), options, tab, (to) => turn({ tab: to, page: 0 })) : heading()), names.length ? names : event.players.length);
    set(searchField, { hidden: tab === 'bracket' || (event.players.length < SEARCHED_FROM && !look.search) });
    body.show(views[tab], [event.stamp, look, club.key, tools.isManaging(event)]);
  }

  return { element: h('section', { class: 'club-section results' }, tabs.element, searchField, body.element), show };
}

// A list that the club gives a page at a time.

import { t } from '../../i18n.js';
import { fill, h, set } from '../../ui.js';
import { button } from '../page.js';
import { troubleNote, wordError } from './parts.js';

/** @import { Child } from '../../ui.js' */

/**
 * @template Item
 * @typedef {object} Source
 * @property {(next?: string) => Promise<[items: Item[] | null, next?: string]>} fetchPage
 * @property {(item: Item, before?: Item) => HTMLElement | HTMLElement[]} row
 * @property {() => Child} empty
 * @property {(rows: HTMLElement) => HTMLElement} [table] makes a table around its body; without it the rows are a list's
 */

/**
 * @template Item
 * @param {string} id
 * @param {Source<Item>} source
 */
export function pagedList(id, { fetchPage, row, empty, table }) {
  const rows = table ? h('tbody') : h('ul', { class: 'rows' });
  const holder = set(table?.(rows) ?? rows, { hidden: true });
  const foot = h('div', { class: 'list-foot' }, h('p', { class: 'dim' }, t('club.loading')));
  const element = h('div', { class: 'paged', tabindex: -1, 'data-id': id, 'data-new': true }, holder, foot);
  let latest = 0;
  let firstPage = '';
  /** @type {Item | undefined} */
  let last;

  /**
   * @param {string} [from] nothing to start anew; what is on show stays until then
   * @param {boolean} [quietly] for the visitor has not asked: it is redrawn only if there is news
   */
  async function load(from, quietly) {
    const mine = ++latest;
    if (foot.contains(document.activeElement)) element.focus({ preventScroll: true });
    if (!quietly) set(element, { 'aria-busy': true });
    const page = await fetchPage(from).catch(wordError);
    if (mine !== latest) return;
    set(element, { 'aria-busy': false, 'data-new': false });
    if (!from) {
      if (quietly && firstPage === JSON.stringify(page)) return;
      firstPage = JSON.stringify(page);
      fill(rows);
      last = undefined;
    }
    if (typeof page === 'string') fill(foot, troubleNote(page, () => load(from)));
    else {
      const [items, next] = page;
      for (const item of items ?? []) {
        rows.append(...[row(item, last)].flat());
        last = item;
      }
      fill(foot, next ? button('more', 'next', t('club.more'), { class: 'button small', click: () => load(next) }) : !last && empty());
    }
    set(holder, { hidden: !last });
  }

  void load();
  return { element, reload: () => void load(), freshen: () => void load(undefined, true) };
}

/** @param {string} text */
export const nothing = (text) => h('p', { class: 'dim nothing' }, text);

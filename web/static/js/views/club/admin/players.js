// Finding players, and banning or renaming them.

import { actAsAdmin, askAsMember } from '../../../club/login.js';
import { club } from '../../../club/state.js';
import { t } from '../../../i18n.js';
import { fill, h, openDialog } from '../../../ui.js';
import { MAX_NAME_LENGTH, VERBATIM, form } from '../../fields.js';
import { button, cancelButton, confirmDialog } from '../../page.js';
import { nothing, pagedList } from '../list.js';
import { dayOf, nameOf, outcomeLine, playerLink } from '../parts.js';

/** @import { Account } from '../../../club/types.js' */

const PAGE_SIZE = 10;
const TYPING_PAUSE = 300;

/**
 * @param {Account} player
 * @param {() => void} renamed
 */
function askName(player, renamed) {
  const title = t('admin.renameOne', { name: nameOf(player) });
  openDialog(title, (close) => {
    const outcome = outcomeLine();
    const name = h('input', { ...VERBATIM, 'data-id': 'new-name', maxlength: MAX_NAME_LENGTH, value: player.name });
    async function rename() {
      await actAsAdmin({ action: 'rename', key: player.key, name: name.value.trim() });
      close();
      renamed();
    }
    const buttons = h('div', { class: 'row' }, cancelButton(close), button('confirm', 'check', t('admin.rename'), { type: 'submit', class: 'button primary' }));
    const fields = form(() => outcome.run(rename), h('h2', {}, title), h('label', { class: 'field' }, t('admin.renameHelp'), name), outcome.element, buttons);
    fields.className = 'club-section';
    return [fields];
  });
}

/**
 * @param {Account} player
 * @param {HTMLElement} [row] to draw it in again
 * @returns {HTMLElement}
 */
function playerRow(player, row = h('li', { class: 'account', 'data-key': player.key })) {
  const outcome = outcomeLine();
  const redraw = async () => void playerRow((await askAsMember('/admin/players', { query: { q: player.key } })).players?.[0] ?? player, row);
  const toggle = () => outcome.run(() => actAsAdmin({ action: player.banned ? 'unban' : 'ban', key: player.key }).then(redraw));
  const ban = () => confirmDialog(t('admin.banAsk', { name: nameOf(player) }), [t('admin.banHelp')], ['warning', t('admin.ban')], toggle);
  /** @type {(id: string, label: string, click: () => void) => HTMLElement} */
  const tool = (id, label, click) => h('button', { type: 'button', class: 'button small', 'data-id': id, click }, label);
  const facts = [t('admin.matches', { matches: player.matches }), dayOf(player.joined), player.admin && t('admin.mark.admin'), player.member && t('admin.mark.member'), player.name_locked && t('admin.mark.locked')];
  return fill(
    row,
    playerLink(player),
    tool('rename', t('admin.rename'), () => askName(player, () => outcome.run(redraw))),
    player.banned ? tool('unban', t('admin.unban'), toggle) : player.key !== club.key && tool('ban', t('admin.ban'), ban),
    h('small', { class: 'dim' }, player.banned && h('span', { class: 'badge bad' }, t('club.banned')), ` ${facts.filter(Boolean).join(' · ')}`),
    outcome.element,
  );
}

export function playersPanel() {
  let timer = 0;
  function typed() {
    clearTimeout(timer);
    timer = setTimeout(list.reload, TYPING_PAUSE);
  }
  const query = h('input', { ...VERBATIM, type: 'search', 'data-id': 'search', maxlength: 64, input: typed });
  const list = pagedList('accounts', {
    fetchPage: (next) => askAsMember('/admin/players', { query: { q: query.value.trim(), limit: PAGE_SIZE, next } }).then((page) => [page.players, page.next]),
    row: (/** @type {Account} */ player) => playerRow(player),
    empty: () => nothing(t('admin.nobody')),
  });
  return h('section', { class: 'panel' }, h('h2', {}, t('admin.players')), h('label', { class: 'field' }, t('admin.search'), query), list.element);
}

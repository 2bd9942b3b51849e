// What the admins have done.

import { actions, askAsMember } from '../../../club/login.js';
import { t, tIfKnown } from '../../../i18n.js';
import { h } from '../../../ui.js';
import { nothing, pagedList } from '../list.js';
import { momentOf, profilePath, shortKey } from '../parts.js';

/** @import { LogEntry } from '../../../club/types.js' */

const PAGE_SIZE = 10;

/** @param {string} key */
const keyLink = (key) => h('a', { class: 'key', href: `#${profilePath(key)}` }, shortKey(key));

/** @param {string} subject a key, a match's id, or some text */
function subjectOf(subject) {
  if (/^[\w+/]{43}=$/.test(subject)) return keyLink(subject);
  return /^[0-9a-f]{32,}$/.test(subject) ? h('a', { class: 'key', href: `#/club/match/${subject}` }, subject.slice(0, 12)) : h('bdi', {}, subject);
}

/** @param {LogEntry} entry */
function entryRow({ time, admin, action, subject, detail }) {
  return h(
    'li',
    { class: 'entry', 'data-action': action },
    h('p', {}, h('b', {}, tIfKnown(`admin.did.${action}`) ?? action), ' ', !!subject && subjectOf(subject), ' ', h('bdi', {}, detail)),
    h('small', { class: 'dim' }, momentOf(time), ' · ', admin ? keyLink(admin) : t('admin.byCommand')),
  );
}

export function logPanel() {
  const list = pagedList('admin-log', {
    fetchPage: (next) => askAsMember('/admin/log', { query: { limit: PAGE_SIZE, next } }).then((page) => [page.entries, page.next]),
    row: entryRow,
    empty: () => nothing(t('admin.noLog')),
  });
  const stopWatching = actions.watch(() => (list.element.isConnected ? list.freshen() : stopWatching()));
  return h('section', { class: 'panel' }, h('h2', {}, t('admin.log')), list.element);
}

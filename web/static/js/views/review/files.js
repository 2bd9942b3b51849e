// Several record files, each with its verdict.

import { say, t, tIfKnown } from '../../i18n.js';
import { fill, h, icon, set } from '../../ui.js';
import { page } from '../page.js';
import { verdictBadge, verdictSentence } from './verdict.js';

/** @import { Failure, Finding } from '../../game/types.js' */

/** @typedef {{name: string, path: string, checked: Promise<Finding | Failure>}} Row */

/** @param {Row} row */
function fileRow({ name, path, checked }) {
  const mark = h('span', {}, h('span', { class: 'badge' }, icon('clock')));
  const line = h('small', { class: 'dim' }, t('activity.verifying'));
  const element = h('li', {}, h('a', { href: `#${path}`, 'data-id': 'review' }, h('bdi', { class: 'name' }, name), mark, line));
  void checked.then((found) => {
    if ('report' in found) {
      fill(mark, verdictBadge(found));
      fill(line, found.summary ? say(found.summary) : verdictSentence(found));
    } else {
      fill(set(mark, { 'data-code': found.code }), h('span', { class: 'badge bad' }, icon('warning')));
      fill(line, tIfKnown(`failure.${found.code}.what`) ?? t('failure.unknown.what'));
    }
  });
  return element;
}

/** @param {Row[]} rows */
export function filesScreen(rows) {
  return { element: page('files', t('review.files'), h('ul', { class: 'kept files' }, rows.map(fileRow))) };
}

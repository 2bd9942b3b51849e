import { t, tIfKnown } from '../i18n.js';
import { h, icon } from '../ui.js';
import { button, interlude } from './page.js';

/** @import { Failure } from '../game/types.js' */

/** The failures that no button can mend. */
const FINAL = ['room_full', 'bad_room', 'bad_ticket', 'replaced', 'not_record', 'file_too_large', 'not_kept'];

/** @param {string} code */
function remedyFor(code) {
  if (['incompatible', 'cannot_resume', 'engine'].includes(code)) return 'reload';
  if (code === 'elsewhere') return 'move';
  return FINAL.includes(code) ? undefined : 'retry';
}

/**
 * @param {Failure} failure
 * @param {{back: () => void, retry?: () => void, move?: () => void}} actions
 */
export function failureScreen({ code, message }, { back, retry, move }) {
  const remedy = remedyFor(code);
  const cure = remedy && { retry, move, reload: () => location.reload() }[remedy];
  const element = interlude(
    'failure',
    back,
    h('span', { class: 'emblem bad' }, icon('warning')),
    h('h1', {}, tIfKnown(`failure.${code}.what`) ?? t('failure.unknown.what')),
    h('p', { class: 'dim' }, tIfKnown(`failure.${code}.next`) ?? t('failure.unknown.next')),
    h(
      'div',
      { class: 'row' },
      button('leave', 'back', t('common.goBack'), { class: cure ? 'button' : 'button primary', click: back }),
      cure && button(remedy, 'again', t(`failure.remedy.${remedy}`), { class: 'button primary', click: cure }),
    ),
    !!message && h('details', { class: 'details' }, h('summary', {}, t('failure.details')), h('p', { lang: 'en' }, `${code}: ${message}`)),
  );
  element.dataset.code = code;
  return { element };
}

import { t, tIfKnown } from '../i18n.js';
import { h, icon } from '../ui.js';
import { button, details, interlude } from './page.js';

/** @import { Failure } from '../game/types.js' */

/** The failures that no button can mend. */
const FINAL = ['room_full', 'bad_room', 'bad_ticket', 'replaced', 'not_record', 'bad_ruling', 'lone_ruling', 'too_many_files', 'file_too_large', 'not_kept', 'not_found', 'wrong_record'];

/**
 * @param {string} code
 * @returns {('reload' | 'move' | 'retry')[]} the likeliest last
 */
function remediesFor(code) {
  if (['incompatible', 'cannot_resume', 'engine', 'no_values', 'newer_match'].includes(code)) return ['reload'];
  if (code === 'elsewhere') return ['move'];
  if (code === 'storage') return ['reload', 'retry']; // WebKit's database may not come back without a reload
  return FINAL.includes(code) ? [] : ['retry'];
}

/**
 * @param {Failure} failure
 * @param {{back: () => void, retry?: () => void, move?: () => void}} actions
 */
export function failureScreen({ code, message, watch }, { back, retry, move }) {
  const cures = { retry, move, reload: () => location.reload() };
  const remedies = remediesFor(code).filter((remedy) => cures[remedy]);
  const element = interlude(
    'failure',
    back,
    h('span', { class: 'emblem bad' }, icon('warning')),
    h('h1', {}, tIfKnown(`failure.${code}.what`) ?? t('failure.unknown.what')),
    h('p', { class: 'dim' }, watch ? t('failure.watchable') : tIfKnown(`failure.${code}.next`) ?? t('failure.unknown.next')),
    h(
      'div',
      { class: 'row' },
      button('leave', 'back', t('common.goBack'), { class: remedies.length || watch ? 'button' : 'button primary', click: back }),
      watch && h('a', { class: 'button primary', 'data-id': 'watch', href: `#/watch/${watch}` }, icon('eye'), t('failure.remedy.watch')),
      remedies.map((remedy) => button(remedy, 'again', t(`failure.remedy.${remedy}`), { class: remedy === remedies.at(-1) ? 'button primary' : 'button', click: cures[remedy] })),
    ),
    !!message && details(`${code}: ${message}`),
  );
  element.dataset.code = code;
  return { element };
}

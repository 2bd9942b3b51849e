// What the check of a record found.

import { say, t } from '../../i18n.js';
import { h, icon } from '../../ui.js';

/** @import { Ending, Report } from '../../game/types.js' */

const LOOKS = {
  valid: ['good', 'shield'],
  unfinished: ['', 'clock'],
  cheat: ['bad', 'warning'],
  corrupt: ['bad', 'warning'],
  unsupported: ['', 'warning'],
  practice: ['', 'bot'],
};

/** @param {Report} report */
export function verdictBadge({ verdict }) {
  const [tone, iconName] = LOOKS[verdict];
  return h('span', { class: `badge ${tone}`, 'data-id': 'verdict', 'data-verdict': verdict }, icon(iconName), t(`verdict.${verdict}`));
}

/**
 * @param {Report} report
 * @param {Ending} [ending] of its last frame
 */
export function verdictText({ verdict, violation, players, winner, detail }, ending) {
  const faulty = verdict === 'cheat' || verdict === 'corrupt';
  return h(
    'div',
    { class: 'verdict' },
    winner >= 0 && ending && h('h2', {}, say(ending.summary)),
    h('p', { class: 'dim' }, t(`verdict.${verdict}.text`, { name: players?.[violation?.seat ?? 1 - winner]?.name ?? '' })),
    faulty && !!detail && h('p', { class: 'violation', lang: 'en' }, detail),
  );
}

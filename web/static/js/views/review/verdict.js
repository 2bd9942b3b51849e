// What the check of a record found.

import { say, t } from '../../i18n.js';
import { h, icon } from '../../ui.js';
import { details } from '../page.js';

/** @import { Finding } from '../../game/types.js' */

const LOOKS = {
  valid: ['good', 'shield'],
  unfinished: ['', 'clock'],
  cheat: ['bad', 'warning'],
  corrupt: ['bad', 'warning'],
  unsupported: ['', 'warning'],
  unsigned: ['', 'bot'],
};

/**
 * A file that ends before both hellos has no fault, but neither has it a match.
 * @param {Finding} finding
 */
const isBlank = ({ report }) => report.verdict === 'unfinished' && !report.match;

/** @param {Finding} finding */
export function verdictBadge(finding) {
  const { verdict } = finding.report;
  const [tone, iconName] = LOOKS[verdict];
  return h('span', { class: `badge ${tone}`, 'data-id': 'verdict', 'data-verdict': verdict }, icon(iconName), t(isBlank(finding) ? 'verdict.blank' : `verdict.${verdict}`));
}

/** @param {Finding} finding */
export function verdictSentence(finding) {
  const { report, result } = finding;
  if (isBlank(finding)) return t(finding.empty ? 'verdict.empty.text' : 'verdict.blank.text');
  if (report.verdict === 'unfinished' && result.winner >= 0) return t(result.ruling ? 'verdict.ruled.text' : 'verdict.seen.text');
  return t(`verdict.${report.verdict}.text`, { name: report.players[report.violation?.seat ?? 0].name });
}

/** @param {Finding} finding */
export function verdictText(finding) {
  const { report, result, summary, file, voided } = finding;
  return h(
    'div',
    { class: 'verdict' },
    summary && h('h2', {}, say(summary)),
    h('p', { class: 'dim' }, verdictSentence(finding)),
    result.cheat && h('p', { class: 'cheat' }, say(result.cheat)),
    voided && h('p', { class: 'cheat', 'data-id': 'voided' }, t('verdict.voided')),
    file && h('bdi', { class: 'dim', 'data-id': 'file-name' }, file),
    (report.verdict === 'cheat' || report.verdict === 'corrupt') && details(report.detail),
  );
}

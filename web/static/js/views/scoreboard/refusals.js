// Words for the codes of internal/quiz, and the page's own.

import { t, tIfKnown } from '../../i18n.js';

/** @param {import('./types.js').Refusal} refusal */
export function wordRefusal({ code, subject, row }) {
  const cause = tIfKnown(`quiz.refusal.${code}`, { subject }) ?? t('quiz.refusal.engine', { subject });
  return row ? t('quiz.row', { row }) + cause : cause;
}

/** @param {import('./types.js').Doubt} doubt */
export const wordDoubt = ({ code, subject }) => tIfKnown(`quiz.doubt.${code}`, { subject }) ?? subject;

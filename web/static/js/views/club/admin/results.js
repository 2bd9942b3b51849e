// Voiding a result. Lists leave a void one out, so it is found again by its link.

import { ask } from '../../../club/api.js';
import { failure } from '../../../game/failure.js';
import { t } from '../../../i18n.js';
import { fill, h } from '../../../ui.js';
import { VERBATIM, form } from '../../fields.js';
import { button } from '../../page.js';
import { matchList, matchRow } from '../matches.js';
import { outcomeLine } from '../parts.js';

export function resultsPanel() {
  const outcome = outcomeLine();
  const found = h('ul', { class: 'rows', 'data-id': 'found', hidden: true });
  const text = h('input', { ...VERBATIM, 'data-id': 'match-id', required: true });
  async function find() {
    const id = /[0-9a-f]{16,}(?=\W*$)/.exec(text.value.toLowerCase())?.[0];
    found.hidden = true;
    if (!id) throw failure('not_found', '');
    fill(found, matchRow(await ask(`/matches/${id}`))).hidden = false;
  }
  return form(
    () => outcome.run(find),
    h('h2', {}, t('admin.results')),
    h('p', { class: 'dim fine' }, t('admin.resultsHelp')),
    h('div', { class: 'field-and-button' }, h('label', { class: 'field' }, t('admin.matchId'), text), button('find', 'next', t('admin.find'), { type: 'submit' })),
    outcome.element,
    found,
    matchList(() => ({}), () => undefined).element,
  );
}

import { isPractisingAt, startPractice, usualLevel } from '../flow/practice.js';
import { t, tIfKnown } from '../i18n.js';
import { setPrefs } from '../prefs.js';
import { go } from '../router.js';
import { h } from '../ui.js';
import { VERBATIM, choice, draftChoice, form, formatChoice, usualFormat } from './fields.js';
import { button, page } from './page.js';

/** @import { Catalog } from '../game/types.js' */

const TABLE = '/practice/table';

// Kept while the page is open, so that the form is as the player left it.
const chosen = { draft: 'ranked', seed: '' };

/** @param {string} id */
function levelOption(id) {
  const label = tIfKnown(`practice.level.${id}`) ?? id[0].toUpperCase() + id.slice(1);
  return { value: id, label, hint: tIfKnown(`practice.level.${id}.hint`) };
}

/** @param {Catalog} catalog */
export function practiceScreen(catalog) {
  const seed = h('input', { ...VERBATIM, 'data-id': 'seed', maxlength: 32, placeholder: t('practice.random'), value: chosen.seed, input: () => (chosen.seed = seed.value) });
  const start = () => startPractice(TABLE, { level: usualLevel(catalog), seed: chosen.seed.trim() || undefined, settings: { format: usualFormat(), draft: chosen.draft } });
  const element = page(
    'practice',
    t('home.mode.practice'),
    h('p', { class: 'dim' }, t('practice.intro')),
    isPractisingAt(TABLE) && button('resume', 'undo', t('practice.resume'), { class: 'button primary resume', click: () => go(TABLE) }),
    form(
      start,
      formatChoice(),
      choice('level', t('practice.level'), catalog.levels.map(levelOption), usualLevel(catalog), (level) => setPrefs({ level })),
      draftChoice(chosen),
      h('label', { class: 'field' }, t('practice.seed'), seed, h('small', {}, t('practice.seedHelp'))),
      button('start', 'bot', t('practice.start'), { type: 'submit', class: 'button primary' }),
    ),
  );
  return { element };
}

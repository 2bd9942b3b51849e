import { isPractisingAt, startPractice, usualLevel } from '../flow/practice.js';
import { translator } from '../i18n.js';
import { setPrefs } from '../prefs.js';
import { go } from '../router.js';
import { h } from '../ui.js';
import { VERBATIM, choice, draftChoice, form, formatChoice, usualFormat } from './fields.js';
import { button, page } from './page.js';

/** @import { Catalog } from '../game/types.js' */

const TABLE = '/practice/table';

const t = translator({
  title: ['Practice', '練習'],
  intro: ['Play a bot with no clock. The odds are shown, and you can undo any move.', 'BOTと時間無制限で対戦します。確率が表示され、待ったも自由です。'],
  level: ['Opponent', '相手の強さ'],
  seed: ['Seed (optional)', 'シード（任意）'],
  random: ['Random', 'ランダム'],
  seedHelp: ['The same seed deals the same cards again.', '同じシードなら、同じカードが配られます。'],
  start: ['Start', '開始'],
  resume: ['Continue your practice', '練習の続きに戻る'],
});

/** @type {Record<string, Record<'label' | 'hint', [string, string]>>} */
const LEVELS = {
  random: { label: ['Random', 'でたらめ'], hint: ['Plays blind', '運まかせ'] },
  casual: { label: ['Casual', 'ふつう'], hint: ['Counts cards', 'カードを数える'] },
  expert: { label: ['Expert', '達人'], hint: ['Plans ahead', '先まで読む'] },
};

// Kept while the page is open, so that the form is as the player left it.
const chosen = { draft: 'ranked', seed: '' };

/** @param {string} id */
function levelOption(id) {
  if (!Object.hasOwn(LEVELS, id)) return { value: id, label: id[0].toUpperCase() + id.slice(1) };
  const word = translator(LEVELS[id]);
  return { value: id, label: word('label'), hint: word('hint') };
}

/** @param {Catalog} catalog */
export function practiceScreen(catalog) {
  const seed = h('input', { ...VERBATIM, 'data-id': 'seed', maxlength: 32, placeholder: t('random'), value: chosen.seed, input: () => (chosen.seed = seed.value) });
  const start = () => startPractice(TABLE, { level: usualLevel(catalog), seed: chosen.seed.trim() || undefined, settings: { format: usualFormat(), draft: chosen.draft } });
  const element = page(
    'practice',
    t('title'),
    h('p', { class: 'dim' }, t('intro')),
    isPractisingAt(TABLE) && button('resume', 'undo', t('resume'), { class: 'button primary resume', click: () => go(TABLE) }),
    form(
      start,
      formatChoice(),
      choice('level', t('level'), catalog.levels.map(levelOption), usualLevel(catalog), (level) => setPrefs({ level })),
      draftChoice(chosen),
      h('label', { class: 'field' }, t('seed'), seed, h('small', {}, t('seedHelp'))),
      button('start', 'bot', t('start'), { type: 'submit', class: 'button primary' }),
    ),
  );
  return { element };
}

// The player's key: showing it, and moving it between browsers and terminals.

import { become, ownerOf } from '../../club/recovery.js';
import { club, setClub } from '../../club/state.js';
import { takeRecovery } from '../../flow/club.js';
import { identityOf, recoverSeed } from '../../game/engine.js';
import { formerKeys, ownSeed } from '../../game/keys.js';
import { t } from '../../i18n.js';
import { refresh } from '../../router.js';
import { fill, h } from '../../ui.js';
import { VERBATIM, form } from '../fields.js';
import { button, confirmDialog, page } from '../page.js';
import { copyField, linkTo, qrCode } from '../sharing.js';
import { outcomeLine, shortKey, troubleNote, wordError } from './parts.js';

/** @import { Owner } from '../../club/recovery.js' */

/** @param {Owner} owner */
const titleOf = ({ name, key }) => (name ? `${name} (${shortKey(key)})` : shortKey(key));

/** @param {string} code */
function recoveryPanel(code) {
  const secret = h('div', { class: 'club-section', tabindex: -1 });
  const hide = () => fill(secret, button('reveal', 'eye', t('key.reveal'), { class: 'button primary', click: reveal }));
  function reveal() {
    setClub({ offered: true });
    fill(
      secret,
      h('p', { class: 'trouble' }, t('key.secret')),
      qrCode(linkTo(`/key/${code}`), t('key.qr')),
      copyField('recovery', t('key.recovery'), code, { rows: 4 }),
      h('p', { class: 'dim fine' }, t('key.terminal'), ' ', h('code', {}, 'highlow key import')),
      button('hide', 'close', t('key.hide'), { class: 'button small', click: hide }),
    ).focus({ preventScroll: true });
  }
  return h('section', { class: 'panel' }, h('h2', {}, t('key.recovery')), h('p', { class: 'dim' }, t('key.recoveryHelp')), hide());
}

export function keyScreen() {
  const own = h('div', { class: 'club-side' });
  const body = h('div', { class: 'club-side' });
  const former = h('section', { class: 'panel', 'data-id': 'former', hidden: true });
  const outcome = outcomeLine();
  const code = h('input', { ...VERBATIM, 'data-id': 'import-code', required: true, placeholder: 'highlow1-…' });

  async function show() {
    const { key, recovery } = await identityOf(await ownSeed());
    const seeds = await formerKeys();
    const keys = await Promise.all(seeds.map(identityOf));
    if (key !== club.key) setClub({ key });
    fill(own, h('section', { class: 'panel' }, h('p', { class: 'dim' }, t('key.intro')), copyField('public-key', t('key.public'), key, { rows: 2 })), recoveryPanel(recovery));
    const row = (/** @type {{key: string}} */ found, /** @type {number} */ i) =>
      h('li', { class: 'online-row' }, h('span', { class: 'key who' }, shortKey(found.key)), button('use', 'undo', t('key.use'), { class: 'button small', click: () => offer(async () => seeds[i], true) }));
    fill(former, h('h2', {}, t('key.former')), h('p', { class: 'dim' }, t('key.formerHelp')), h('ul', { class: 'rows' }, keys.map(row)));
    former.hidden = !seeds.length;
    if (!own.parentNode) fill(body, own, importForm, former); // all at once, so that nothing moves
  }

  /** @param {Owner} owner */
  async function adopt(owner) {
    await become(owner);
    code.value = '';
    await show();
    outcome.element.scrollIntoView({ block: 'center' });
    return t('key.imported', { who: titleOf(owner) });
  }

  /**
   * @param {() => Promise<string>} seedOf
   * @param {boolean} askAnyway though the present key has nothing to lose
   */
  function offer(seedOf, askAnyway) {
    void outcome.run(async () => {
      const [seed, present] = [await seedOf(), await ownSeed()];
      if (seed === present) return t('key.same');
      const [next, last] = await Promise.all([ownerOf(seed), ownerOf(present)]);
      const atStake = last.standing !== 'stranger';
      if (!atStake && !askAnyway) return adopt(next);
      const help = [t('key.replaceHelp'), atStake && t(last.standing === 'rated' ? 'key.replaceRated' : 'key.replaceKept', { who: titleOf(last) })];
      if (own.isConnected) confirmDialog(t('key.replaceAsk', { who: titleOf(next) }), help, ['key', t('key.use')], () => outcome.run(() => adopt(next)));
      return '';
    }).then(() => outcome.element.textContent && outcome.element.scrollIntoView({ block: 'nearest' }));
  }

  const importForm = form(
    () => offer(() => recoverSeed(code.value), false),
    h('h2', {}, t('key.import')),
    h('p', { class: 'dim' }, t('key.importHelp'), ' ', h('code', {}, 'highlow key export')),
    h('div', { class: 'field-and-button' }, h('label', { class: 'field' }, t('key.recovery'), code), button('import', 'next', t('key.importButton'), { type: 'submit' })),
    outcome.element,
  );
  const linked = takeRecovery();
  // Anybody can send a link, so a key that came in one is never taken unasked.
  show().then(
    () => linked && offer(() => recoverSeed(linked), true),
    (error) => fill(body, troubleNote(wordError(error), refresh)),
  );
  return { element: page('key', t('key.title'), body) };
}

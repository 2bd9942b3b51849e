// The club's name, and who may play in it.

import { ask } from '../../../club/api.js';
import { actAsAdmin } from '../../../club/login.js';
import { lookForClub } from '../../../club/state.js';
import { t } from '../../../i18n.js';
import { checkbox } from '../../../switches.js';
import { fill, h } from '../../../ui.js';
import { form } from '../../fields.js';
import { button } from '../../page.js';
import { copyField, linkTo, qrCode } from '../../sharing.js';
import { momentOf, outcomeLine } from '../parts.js';

export async function settingsPanel() {
  /** @type {{name: string, members_only: boolean}} */
  const now = await ask('');
  const outcome = outcomeLine();
  const name = h('input', { type: 'text', 'data-id': 'club-name', maxlength: 60, value: now.name });
  const membersOnly = checkbox('members-only', t('admin.membersOnly'), now.members_only, (on) => void outcome.run(() => restrict(on)).then(showRestriction));
  const showRestriction = () => (/** @type {HTMLInputElement} */ (membersOnly.control).checked = now.members_only);

  /** @param {boolean} on */
  async function restrict(on) {
    await actAsAdmin({ action: 'members', on });
    now.members_only = (await ask('')).members_only;
    return t(now.members_only === on ? 'admin.saved' : 'admin.membersByFlag');
  }

  async function rename() {
    await actAsAdmin({ action: 'name', name: name.value.trim() });
    await lookForClub();
    return t('admin.saved');
  }

  return form(
    () => outcome.run(rename),
    h('h2', {}, t('home.club')),
    h('div', { class: 'field-and-button' }, h('label', { class: 'field' }, t('admin.clubName'), name), button('save-name', 'check', t('admin.save'), { type: 'submit' })),
    membersOnly,
    outcome.element,
  );
}

export function invitationsPanel() {
  const outcome = outcomeLine();
  const made = h('div', { class: 'club-section', hidden: true });
  const uses = h('input', { type: 'number', 'data-id': 'uses', required: true, min: 1, max: 1000, value: 1 });
  const days = h('input', { type: 'number', 'data-id': 'days', required: true, min: 1, max: 365, value: 7 });
  async function invite() {
    const given = await actAsAdmin({ action: 'invite', uses: uses.valueAsNumber, days: days.valueAsNumber });
    const link = linkTo(`/club/join/${given.invitation}`);
    const terms = h('p', { class: 'dim fine' }, t('admin.invited', { uses: given.uses, until: momentOf(given.expires) }));
    fill(made, qrCode(link, t('room.qr')), copyField('invitation', t('room.link'), link, { share: true }), terms).hidden = false;
  }
  return form(
    () => outcome.run(invite),
    h('h2', {}, t('admin.invitations')),
    h('div', { class: 'invite-fields' }, h('label', { class: 'field' }, t('admin.uses'), uses), h('label', { class: 'field' }, t('admin.days'), days), button('invite', 'friend', t('admin.invite'), { type: 'submit' })),
    outcome.element,
    made,
  );
}

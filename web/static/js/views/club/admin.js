// The host's tools. The server decides who may use them; this only asks.

import { logIn } from '../../club/login.js';
import { club } from '../../club/state.js';
import { failureOf } from '../../game/failure.js';
import { t } from '../../i18n.js';
import { refresh } from '../../router.js';
import { fill, h } from '../../ui.js';
import { button, page } from '../page.js';
import { copyField } from '../sharing.js';
import { backupPanel } from './admin/backup.js';
import { logPanel } from './admin/log.js';
import { playersPanel } from './admin/players.js';
import { resultsPanel } from './admin/results.js';
import { invitationsPanel, settingsPanel } from './admin/settings.js';
import { troubleNote, wordError } from './parts.js';

function outsiderPanel() {
  const command = copyField('command', t('admin.command'), `highlow club admin ${club.key}`, { rows: 3 });
  return h('section', { class: 'panel', 'data-id': 'not-admin' }, h('h2', {}, t('admin.only')), h('p', { class: 'dim' }, t('admin.onlyHelp')), command, h('div', { class: 'row' }, button('retry', 'again', t('failure.remedy.retry'), { click: refresh })));
}

/** @param {() => void} restored */
async function tools(restored) {
  try {
    await logIn({ anew: true });
  } catch (error) {
    if (failureOf(error).code !== 'stranger') throw error;
  }
  if (!club.admin) return outsiderPanel();
  const settings = await settingsPanel();
  return h('div', { class: 'club-columns' }, h('div', { class: 'club-side' }, playersPanel(), resultsPanel()), h('div', { class: 'club-side' }, settings, invitationsPanel(), backupPanel(restored), logPanel()));
}

export function adminScreen() {
  const body = h('div', { class: 'club-side' }, h('p', { class: 'dim' }, t('club.loading')));

  /** @param {HTMLElement} [news] */
  const show = (news) =>
    tools(restored).then(
      (all) => fill(body, news, all),
      (error) => fill(body, news, troubleNote(wordError(error), refresh)),
    );

  async function restored() {
    await show(h('p', { class: 'outcome-line', role: 'status', 'data-id': 'restored', 'data-state': 'done' }, t('admin.restored')));
    if (body.isConnected) scrollTo(0, 0);
  }

  void show();
  return { element: page('admin', t('admin.title'), body) };
}

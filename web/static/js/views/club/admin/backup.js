// Taking the whole club away as a file, and bringing it back.

import { askAsMember } from '../../../club/login.js';
import { lookForClub } from '../../../club/state.js';
import { t } from '../../../i18n.js';
import { download, h } from '../../../ui.js';
import { button, confirmDialog } from '../../page.js';
import { outcomeLine } from '../parts.js';

/** @param {() => void} restored is called once everything on show is out of date */
export function backupPanel(restored) {
  const outcome = outcomeLine();

  /**
   * @param {string} route
   * @param {string} extension
   */
  const fetcher = (route, extension) => () =>
    outcome.run(async () => download(`highlow-club-${new Date().toISOString().slice(0, 10)}.${extension}`, await askAsMember(route, { file: true })));

  /** @param {File} body */
  async function restore(body) {
    await askAsMember('/admin/backup', { method: 'PUT', body });
    await lookForClub();
    restored();
  }

  function chosen() {
    const [backup] = file.files ?? [];
    file.value = ''; // or the same file could not be chosen twice
    if (backup) confirmDialog(t('admin.restoreAsk', { file: backup.name }), [t('admin.restoreHelp')], ['upload', t('admin.restore')], () => outcome.run(() => restore(backup)));
  }

  const file = h('input', { type: 'file', hidden: true, 'data-id': 'backup-file', change: chosen });
  return h(
    'section',
    { class: 'panel' },
    h('h2', {}, t('admin.backups')),
    h('p', { class: 'dim fine' }, t('admin.backupsHelp')),
    h(
      'div',
      { class: 'row' },
      button('backup', 'download', t('admin.backup'), { class: 'button small', click: fetcher('/admin/backup', 'db') }),
      button('export', 'download', t('admin.export'), { class: 'button small', click: fetcher('/admin/export', 'zip') }),
      button('restore', 'upload', t('admin.restore'), { class: 'button small', click: () => file.click() }),
    ),
    file,
    outcome.element,
  );
}

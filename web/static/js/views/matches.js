import { keptPath, openRecordFiles } from '../flow/records.js';
import { MAX_KEPT, forgetMatch, isPractice, keptMatches } from '../game/engine.js';
import { language, t } from '../i18n.js';
import { loading, watchLoading } from '../loader.js';
import { announce, download, fill, h, icon, iconButton, set } from '../ui.js';
import { formatName } from './fields.js';
import { fileName, recordName, restsOnRuling } from './files.js';
import { confirmDialog, page } from './page.js';
import { changeMark, nameTags } from './rating.js';

/** @import { Kept } from '../game/types.js' */

/** @param {() => void} confirmed */
const confirmDeletion = (confirmed) => confirmDialog(t('matches.deleteAsk'), [t('matches.deleteHelp')], ['trash', t('matches.delete')], confirmed);

/**
 * @param {Kept} kept
 * @param {(id: string) => void} forget
 */
function matchRow({ id, ended, seat, players, result, record }, forget) {
  const { name } = players[1 - seat];
  const card = result.club?.counted && result.club.cards?.[seat];
  const outcome = result.winner < 0 ? 'open' : result.winner === seat ? 'won' : 'lost';
  const score = result.stages ?? result.sets;
  const when = new Date(ended).toLocaleString(language(), { dateStyle: 'short', timeStyle: 'short' });
  const details = [isPractice(id) && t('home.mode.practice'), result.unsent ? t('rated.unsent') : card && t('rated.rated'), formatName(result.stages ? 'z' : 'sets'), when, result.reason !== 'played' && t(`matches.reason.${result.cause === 'lapses' ? result.cause : result.reason}`)];
  return h(
    'li',
    { 'data-outcome': outcome, 'data-match': id },
    h(
      'a',
      { href: `#${keptPath(id)}`, 'data-id': 'review' },
      h('span', { class: 'outcome' }, h('small', {}, t(`matches.outcome.${outcome}`)), h('b', {}, `${score[seat]}–${score[1 - seat]}`)),
      h('span', { class: 'rival' }, h('bdi', { class: 'name' }, name), nameTags(players[1 - seat]), card && changeMark(card.change ?? 0)),
      h('small', { class: 'dim' }, details.filter(Boolean).join(' · '), ' ', h('b', { 'data-id': 'accuracy' })),
    ),
    restsOnRuling(result) && iconButton('shield', t('matches.downloadRuling', { name }), { 'data-id': 'ruling', click: () => download(`${fileName(id, seat)}.ruling`, result.ruling ?? '') }),
    iconButton('download', t('matches.download', { name }), { 'data-id': 'download', click: () => download(recordName(id, seat, isPractice(id) ? String(ended) : ''), record) }),
    iconButton('trash', t('matches.deleteOne', { name }), { 'data-id': 'delete', click: () => confirmDeletion(() => forget(id)) }),
  );
}

export function matchesScreen() {
  const list = h('div', { tabindex: -1, 'data-id': 'kept' });
  const note = (/** @type {string} */ text) => fill(list, h('p', { class: 'panel empty' }, icon('history'), text));

  const progress = h('section', { class: 'panel progress-panel', 'data-id': 'history', tabindex: 0, hidden: true });
  /** @type {Kept[]} on show; any other list is out of date */
  let kept = [];
  let gone = false;

  function followProgress() {
    const [kit, mine] = [loading.kit, kept];
    set(progress, { hidden: !kept.length });
    if (!kit || !kept.length) return;
    /** @type {Parameters<typeof kit.showProgress>[3]['onScore']} */
    const onScore = ({ id }, { decisions, accuracy }) => {
      const cell = list.querySelector(`[data-match="${CSS.escape(id)}"] [data-id=accuracy]`);
      if (cell && decisions) fill(cell, t('matches.accuracy', { accuracy }));
    };
    void kit.showProgress(kit.catalog, progress, kept, { onScore, wanted: () => kept === mine });
  }

  async function show() {
    const found = await keptMatches();
    if (gone) return;
    kept = found.sort((a, b) => b.ended - a.ended);
    if (kept.length) fill(list, h('ul', { class: 'kept' }, kept.map((match) => matchRow(match, forget))));
    else note(t('matches.empty'));
    followProgress();
  }

  /** @param {string} id */
  async function forget(id) {
    try {
      await forgetMatch(id);
      await show();
      announce(t('matches.deleted'));
    } catch {
      note(t('matches.unreadable'));
    }
    list.focus({ preventScroll: true });
  }

  const open = (/** @type {FileList | null | undefined} */ files) => files?.length && openRecordFiles([...files]);
  const file = h('input', { type: 'file', multiple: true, class: 'visually-hidden', 'data-id': 'file', change: () => open(file.files) });
  const zone = h('label', { class: 'drop-zone' }, file, icon('upload'), h('b', {}, t('matches.file')), h('small', { class: 'dim' }, t('matches.fileHelp')));
  const element = page('matches', t('home.matches'), h('p', { class: 'dim' }, t('matches.intro', { most: MAX_KEPT })), zone, progress, list);

  // The whole screen takes the drop, since a near miss would leave the page for the file.
  set(element, {
    dragover(/** @type {DragEvent} */ event) {
      event.preventDefault();
      set(zone, { 'data-over': true });
    },
    dragleave: () => set(zone, { 'data-over': false }),
    drop(/** @type {DragEvent} */ event) {
      event.preventDefault();
      set(zone, { 'data-over': false });
      open(event.dataTransfer?.files);
    },
  });
  show().catch(() => note(t('matches.unreadable')));
  const stopWatching = watchLoading(followProgress);
  return {
    element,
    dispose() {
      [kept, gone] = [[], true];
      stopWatching();
    },
  };
}

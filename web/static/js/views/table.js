// The screen of a match, from its first ready check to its end.

import { say, t } from '../i18n.js';
import { prefs, watchPrefs } from '../prefs.js';
import { playSound } from '../sound.js';
import { announce, download, h, set, shortcutOf, shownDialog } from '../ui.js';
import { endingPanel } from './ending.js';
import { fileName, recordName } from './files.js';
import { formatOf } from './formats.js';
import { createAside } from './table/aside.js';
import { createBar } from './table/bar.js';
import { createBoard } from './table/board.js';
import { deadlineOf, runClocks, startClock } from './table/clock.js';
import { createControls } from './table/controls.js';
import { createDirector } from './table/director.js';
import { closesDeck, createDrama } from './table/drama.js';
import { confirmLeaving, confirmResignation } from './table/farewell.js';
import { openItem } from './table/item-dialog.js';
import { createNotices } from './table/notices.js';
import { createSide, emoteText, linesOf } from './table/side.js';
import { createStage } from './table/stage.js';

/** @import { Action, Catalog, Frame, Match } from '../game/types.js' */
/** @import { Screen } from '../ui.js' */
/** @import { Pause } from './table/director.js' */
/** @import { Line } from './table/side.js' */

/**
 * @typedef {object} Exits What the screen's owner does next. It is the owner who calls match.leave.
 * @property {(how?: {suspend: boolean}) => void} leave
 * @property {(last: Frame) => void} again
 * @property {() => void} review
 */

/**
 * Push it every frame of the match. It follows a change of language by itself.
 * @param {Catalog} catalog
 * @param {Match} match
 * @param {Exits} exits
 * @returns {Screen & {push: (frame: Frame) => void, warn: (unsaved: boolean) => void}}
 */
export function tableScreen(catalog, match, exits) {
  const element = h('div', { class: 'table', tabindex: -1 });
  /** @type {Frame | undefined} the one on show */
  let frame;
  /** @type {Action[]} emptied by a choice, so that a double click makes only one */
  let legal = [];
  /** @type {Line[]} */
  let lines = [];
  /** @type {HTMLDialogElement | undefined} */
  let itemDialog;
  let unsaved = false;
  let format = formatOf();
  let parts = build();

  function build() {
    const board = createBoard(catalog, format, (item, button) => useItem(item, !!button.querySelector('.item-text')?.getClientRects().length));
    const controls = createControls(format, act);
    const side = createSide(catalog, { emote: match.emote, resign: () => confirmResignation(resign) });
    const bar = createBar(catalog, { leave, undo, hint }, side.opener);
    const notices = createNotices(unsaved);
    const aside = createAside((answer) => (answer === 'back' ? leave() : answer === 'hint' ? hint() : match[answer]()));
    notices.element.append(aside.element);
    const endings = { ...exits, leave, again: () => frame && exits.again(frame), rematch: match.rematch, download: () => void saveRecord(), ruling: saveRuling };
    const stage = createStage(catalog, act, (last) => endingPanel(last, endings));
    const play = h('div', { class: 'play' }, board.element, controls.element);
    element.prepend(bar.element, notices.element, play, stage.element, side.element);
    return { board, controls, side, bar, notices, aside, stage, play, drama: createDrama(catalog, format, board) };
  }

  /** Leaves alone what the screen's owner has added. */
  function rebuild() {
    for (const old of [parts.bar.element, parts.notices.element, parts.play, parts.stage.element, parts.side.element]) old.remove();
    parts = build();
    parts.side.write(lines, true);
  }

  /** @param {Action} action */
  function act(action) {
    if (!frame || !legal.length) return;
    legal = [];
    match.act(action);
    director.skip();
    parts.controls.render(frame, legal);
  }

  /**
   * @param {string} item
   * @param {boolean} atOnce unless it needs a target; for a player who can see its text, or knows its key
   */
  function useItem(item, atOnce) {
    if (!frame) return;
    const uses = legal.filter((action) => action.kind === 'use' && action.item === item);
    if (atOnce && uses.length === 1 && !uses[0].target) act(uses[0]);
    else itemDialog = openItem(catalog, item, { view: frame.view, uses, limit: format.itemLimit(), act });
  }

  function undo() {
    if (frame?.can_undo) match.undo();
  }

  function hint() {
    if (!frame?.can_hint || !legal.length) return;
    const [choices, sorry] = [legal, t('failure.no_values.what')];
    set(element, { 'data-asking': true });
    match
      .hint(() => legal === choices)
      .catch(() => parts.aside.render({ text: { en: sorry, ja: sorry }, mood: 'bad' }))
      .finally(() => set(element, { 'data-asking': false }));
  }

  function resign() {
    parts.side.close();
    match.resign();
  }

  function leave() {
    if (!frame || frame.path === 'local' || frame.result || frame.view.phase === 'over') exits.leave();
    else confirmLeaving(exits.leave);
  }

  async function saveRecord() {
    const record = await match.record();
    if (record && frame) download(recordName(frame.match, frame.view.seat, frame.seed), record);
  }

  function saveRuling() {
    if (frame?.result?.ruling) download(`${fileName(frame.match, frame.view.seat)}.ruling`, frame.result.ruling);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const key = shortcutOf(event);
    if (!frame || !key || shownDialog()) return;
    // Whatever has the focus would take a letter for a choice from its list, and Space for a press.
    if (key.length === 1) event.preventDefault();
    if (event.repeat) return;
    const item = frame.view.items[frame.view.seat][Number(key) - 1];
    const draft = parts.stage.draft();
    if (parts.aside.press(key)) return;
    if (key === 'u') undo();
    else if (key === 'a') hint();
    else if (draft) draft.press(key);
    else if (item && legal.length) useItem(item, true);
    else parts.controls.press(key);
    if (key === 'escape' || key === ' ') director.skip();
  }

  /** @param {Frame} shown */
  function renderTable(shown) {
    set(element, { 'data-phase': shown.view.phase, 'data-seat': shown.view.seat });
    parts.bar.render(shown);
    parts.notices.render(shown);
    parts.aside.render(shown.aside);
    parts.board.render(shown);
    parts.controls.render(shown, legal);
    parts.side.render(shown);
  }

  /** @param {Frame} shown */
  function renderStage(shown) {
    parts.stage.render(shown);
    parts.play.inert = !parts.stage.element.hidden;
    keepFocus();
  }

  function keepFocus() {
    if (document.activeElement === document.body) element.focus({ preventScroll: true });
  }

  /**
   * @param {Frame} next
   * @param {Pause} pause
   */
  async function present(next, pause) {
    if (format !== formatOf(next.settings)) {
      format = formatOf(next.settings);
      rebuild();
    }
    const events = next.reset ? [] : next.view.events;
    const anew = next.reset || next.match !== frame?.match;
    const draft = parts.stage.draft();
    if (draft && events.length) await draft.perform(next, pause);

    const myTurnBegins = next.view.phase === 'play' && next.view.legal.length > 0 && (events.length > 0 || anew);
    if (myTurnBegins && frame?.view.turn !== next.view.seat) playSound('turn');
    if (myTurnBegins) parts.controls.hold();
    if (events.length || anew) itemDialog?.close();
    // A frame without events, such as an emote's, does not bring back a choice that was made.
    if (events.length || anew || next.refused || !frame?.view.legal.length || !next.view.legal.length) legal = next.view.legal;
    const endsDeck = events.some(closesDeck);
    if (!endsDeck) startClock(next, match);
    frame = next;
    renderTable(next);

    const said = linesOf(next);
    lines = anew ? said : [...lines, ...said];
    parts.side.write(said, anew);
    if (!next.reset) announce(said.map((line) => say(line.text)).join(' '));
    if (myTurnBegins) announce(next.tip ? say(next.tip) : format.situation(next.view));

    if (!endsDeck) renderStage(next);
    for (const event of events) await pause(parts.drama(event, next));
    if (!endsDeck) return;
    startClock(next, match);
    renderTable(next);
    renderStage(next);
  }

  const director = createDirector(present);
  const stopClocks = runClocks(element, () => (frame && legal.length ? deadlineOf(frame, frame.view.seat) : 0));
  const stopWatching = watchPrefs((changed) => {
    if (!('language' in changed)) return;
    rebuild();
    if (!frame) return;
    renderTable(frame);
    renderStage(frame);
  });
  addEventListener('keydown', press);
  element.addEventListener('click', keepFocus, true); // a clicked button lets go of it, and taking it later would delay the move
  element.addEventListener('pointerdown', (event) => event.target instanceof Element && event.target.closest('.felt, .stage') && director.skip());

  return {
    element,
    push(next) {
      // Emotes do not queue behind the show.
      next.emotes.forEach((emote, seat) => {
        if (!emote || (seat !== next.view.seat && !prefs.emotes)) return;
        parts.board.player(seat).speak(emoteText(emote));
        announce(`${next.players[seat].name}: ${emoteText(emote)}`);
      });
      director.push(next);
    },
    warn: (now) => parts.notices.warn((unsaved = now)),
    dispose() {
      director.stop();
      stopClocks();
      stopWatching();
      removeEventListener('keydown', press);
    },
  };
}

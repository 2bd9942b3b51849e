// The log, the emotes and the menu: a column on a desktop, a drawer on a phone.

import { say, t, tIfKnown } from '../../i18n.js';
import { prefs, setPrefs } from '../../prefs.js';
import { languageSwitch, paceSwitch } from '../../switches.js';
import { fill, h, icon, iconButton, set } from '../../ui.js';
import { button } from '../page.js';
import { openWatchLink } from './watch-link.js';

/** @import { Catalog, Frame, GameEvent, Text } from '../../game/types.js' */

/** @typedef {{event: GameEvent, text: Text, mine: boolean}} Line */

/**
 * @param {Frame} frame
 * @returns {Line[]}
 */
export function linesOf({ view, log }) {
  return view.events.map((event, i) => ({ event, text: log[i], mine: event.seat === view.seat })).filter((line) => line.text.en);
}

/** @param {Line} line */
export function logEntry({ event, text, mine }) {
  return h('li', { 'data-event': event.kind, 'data-side': event.seat >= 0 && (mine ? 'me' : 'them') }, say(text));
}

/** @param {string} id */
export const emoteText = (id) => tIfKnown(`table.emote.${id}`) ?? id;

function muteSwitch() {
  const mute = iconButton('chat', t('table.muteEmotes'), { 'data-id': 'mute' });
  const show = () => fill(set(mute, { 'aria-pressed': !prefs.emotes }), icon(prefs.emotes ? 'chat' : 'chat-off'));
  mute.addEventListener('click', () => {
    setPrefs({ emotes: !prefs.emotes });
    show();
  });
  return show();
}

/**
 * @param {Catalog} catalog
 * @param {{emote: (id: string) => void, resign: () => void}} actions
 */
export function createSide(catalog, actions) {
  const log = h('ol', { class: 'log', tabindex: 0, 'aria-label': t('table.log') });
  const emoteButton = (/** @type {string} */ id) => {
    const send = () => {
      actions.emote(id);
      toggle(false);
    };
    return h('button', { type: 'button', class: 'button small', 'data-emote': id, click: send }, emoteText(id));
  };
  const emotes = h('div', { class: 'emotes', role: 'group', 'aria-label': t('table.emotes') }, catalog.emotes.map(emoteButton), muteSwitch());
  const code = h('p', { class: 'code' });
  const resign = h('button', { type: 'button', class: 'button small danger', 'data-id': 'resign', click: actions.resign }, icon('flag'), t('leave.resign'));
  let match = '';
  const invite = button('spectators', 'eye', t('spectators.link'), { class: 'button small', hidden: true, click: () => openWatchLink(match) });
  const closer = iconButton('close', t('common.close'), { click: () => toggle(false) });
  const opener = iconButton('menu', t('table.menu'), { 'data-id': 'menu', 'aria-expanded': false, click: () => toggle(true) });
  const element = h(
    'aside',
    { class: 'side', 'aria-label': t('table.menu'), keydown: (event) => event.key === 'Escape' && toggle(false) },
    h('div', { class: 'side-heading' }, h('h2', { class: 'label' }, t('table.log')), closer),
    log,
    emotes,
    invite,
    h('div', { class: 'row' }, paceSwitch(), languageSwitch()),
    h('div', { class: 'row' }, code, resign),
  );

  /** @param {boolean} open */
  function toggle(open) {
    if (open === element.hasAttribute('data-open')) return;
    set(element, { 'data-open': open });
    set(opener, { 'aria-expanded': open });
    (open ? closer : opener).focus();
    log.scrollTop = log.scrollHeight;
  }

  return {
    element,
    opener,
    close: () => toggle(false),
    /** @param {Frame} frame */
    render({ seed, safety_code: safety, path, view, result, aside, watchable, match: id }) {
      match = id;
      set(invite, { hidden: !watchable || !match });
      set(emotes, { hidden: path === 'local' });
      set(resign, { hidden: !!aside?.title, disabled: !!result || view.phase === 'over' });
      const [label, value] = seed ? [t('table.seed'), seed] : [t('table.safety'), safety];
      if (code.dataset.value !== value) {
        fill(set(code, { 'data-value': value, title: !seed && t('table.safetyHelp') }), value && [h('span', { class: 'label' }, label), h('b', {}, value)]);
      }
    },
    /**
     * @param {Line[]} lines
     * @param {boolean} [anew]
     */
    write(lines, anew) {
      if (anew) log.replaceChildren();
      log.append(...lines.map(logEntry));
      // After the paint's own layout, so that turning a card waits for none.
      if (lines.length) requestAnimationFrame(() => (log.scrollTop = log.scrollHeight));
    },
  };
}

// Both drafts: ranking in secret and its reveal, and picking in turns.

import { itemFace, itemIcon } from '../cards.js';
import { say, t } from '../i18n.js';
import { playSound } from '../sound.js';
import { announce, fill, h, set } from '../ui.js';
import { formatOf } from './formats.js';
import { clock, deadlineOf } from './table/clock.js';
import { makeDraggable } from './table/drag.js';
import { pop } from './table/motion.js';
import { isOwn, sideOf } from './table/seat.js';

/** @import { Action, Catalog, Frame } from '../game/types.js' */
/** @import { Pause } from './table/director.js' */

const PLACES = [0, 1, 2];

/** The ranking being made, which outlives its panel, as at a change of language. */
let sketch = { of: '', wishes: ['', '', ''] };

/**
 * @param {Catalog} catalog
 * @param {Frame} first the frame that brought the offer
 * @param {(action: Action) => void} act
 */
export function createDraft(catalog, first, act) {
  const { offer, seat } = first.view;
  const opponent = first.players[1 - seat].name;
  const ranked = first.settings.draft === 'ranked';
  const { watching } = first;
  const nameOf = (/** @type {number} */ owner) => (isOwn(first, owner) ? t('table.you') : first.players[owner].name);
  const opener = isOwn(first, first.view.set_opener) ? '' : nameOf(first.view.set_opener);
  let frame = first;
  const of = [first.match, first.seed, first.view.set_number, offer].join();
  if (sketch.of !== of) sketch = { of, wishes: ['', '', ''] };
  /** By place; '' where none is chosen yet. */
  const { wishes } = sketch;

  const title = h('h2');
  const timer = h('span');
  const note = h('p', { class: 'dim draft-note' });
  const tags = offer.map(() => h('span', { class: 'tag' }));
  const cards = offer.map((item, i) => {
    const attributes = { type: 'button', class: 'item', 'data-item': item, 'data-kind': catalog.items[item].kind, click: () => choose(item) };
    return h('button', attributes, itemFace(catalog, item), tags[i]);
  });
  const places = PLACES.map((place) => h('button', { type: 'button', class: 'wish', 'data-place': place, click: () => put('', place) }));
  const lists = h('div', { class: 'lists', hidden: !ranked || watching }, h('div', { class: 'wishes' }, places));
  const lock = h('button', { type: 'button', class: 'button primary', 'data-id': 'lock', hidden: !ranked || watching, click: lockIn });
  const element = h(
    'div',
    { class: 'panel draft', 'data-style': first.settings.draft },
    h('header', {}, h('bdi', { class: 'label' }, formatOf(first.settings).draftHeading(first.view, opener)), timer, title),
    h('div', { class: 'offer' }, cards),
    lists,
    note,
    lock,
  );
  if (ranked && !watching) {
    cards.forEach((card, i) => makeDraggable(card, '.wish', (target) => put(offer[i], Number(target.dataset.place))));
    places.forEach((place, i) => makeDraggable(place, '.wish', (target) => wishes[i] && put(wishes[i], Number(target.dataset.place))));
  }

  const choosing = () => frame.view.legal.length > 0;

  /** @param {string} item */
  function choose(item) {
    if (!ranked) {
      const pick = frame.view.legal.find((action) => action.item === item);
      if (pick) act(pick);
    } else if (wishes.includes(item)) put('', wishes.indexOf(item));
    else if (wishes.includes('')) put(item, wishes.indexOf(''));
  }

  /**
   * Puts an item, or nothing, in a place. One already ranked trades places.
   * @param {string} item
   * @param {number} place
   */
  function put(item, place) {
    if (!choosing()) return;
    if (item && wishes.includes(item)) wishes[wishes.indexOf(item)] = wishes[place];
    wishes[place] = item;
    playSound('card');
    announce(`${t('draft.place', { place: place + 1 })}: ${item ? catalog.items[item].name : t('table.none')}`);
    renderRanking();
    if (!wishes.includes('')) lock.focus();
  }

  function lockIn() {
    if (!choosing() || wishes.includes('')) return;
    sketch.of = '';
    act({ kind: 'rank', ranking: [...wishes] });
  }

  /**
   * @param {string} item
   * @param {number} place
   */
  function wishFace(item, place) {
    const number = h('b', {}, place + 1);
    return item ? [number, itemIcon(catalog, item), h('span', {}, catalog.items[item].name)] : [number];
  }

  function renderRanking() {
    title.textContent = t('draft.rankTitle');
    // A bot locks in at once, which must not cost a newcomer the help.
    const help = t(matchMedia('(hover: none)').matches ? 'draft.byTouch' : 'draft.byMouse', { help: t('draft.rankHelp') });
    note.textContent = frame.view.sealed[1 - seat] && wishes.some(Boolean) ? t('draft.theyLocked', { name: opponent }) : help;
    offer.forEach((item, i) => {
      const place = wishes.indexOf(item);
      set(cards[i], { 'aria-pressed': place >= 0, 'aria-disabled': !choosing() });
      fill(tags[i], place >= 0 ? h('b', {}, place + 1) : h('kbd', { 'aria-hidden': true }, i + 1));
    });
    wishes.forEach((item, place) => {
      const label = `${t('draft.place', { place: place + 1 })}: ${item ? catalog.items[item].name : t('table.none')}`;
      const face = wishFace(item, place).map((part) => set(part, { 'aria-hidden': true }));
      fill(set(places[place], { 'data-kind': !!item && catalog.items[item].kind }), face, h('span', { class: 'visually-hidden' }, label));
    });
    fill(set(lock, { 'aria-disabled': !choosing() || wishes.includes('') }), choosing() ? t('draft.lockIn') : t('draft.choosing', { name: opponent }));
  }

  function renderSecrecy() {
    const locked = frame.view.sealed.indexOf(true);
    title.textContent = t('draft.bothRank');
    note.textContent = locked < 0 ? '' : t('draft.theyLocked', { name: nameOf(locked) });
    for (const card of cards) set(card, { 'aria-disabled': true });
  }

  /**
   * @param {string} item
   * @param {number} owner
   */
  function give(item, owner) {
    const i = offer.indexOf(item);
    set(cards[i], { 'data-owner': sideOf(frame, owner), 'aria-disabled': true });
    fill(tags[i], h('bdi', {}, nameOf(owner)));
    return cards[i];
  }

  function renderPicking() {
    title.textContent = choosing() ? t('draft.pickTitle') : t('draft.choosing', { name: watching ? nameOf(frame.view.turn) : opponent });
    note.textContent = watching ? '' : formatOf(frame.settings).pickHelp();
    cards.forEach((card, i) => {
      set(card, { 'aria-disabled': !choosing() });
      fill(tags[i], !watching && h('kbd', { 'aria-hidden': true }, i + 1));
    });
    frame.view.items.forEach((held, owner) => held.forEach((item) => give(item, owner)));
  }

  /** @param {Frame} next */
  function showLists({ view }) {
    title.textContent = t('draft.revealTitle');
    note.textContent = '';
    fill(timer);
    set(lock, { hidden: true });
    cards.forEach((card, i) => set(card, { 'aria-pressed': null }) && fill(tags[i]));
    const listOf = (/** @type {number} */ owner) => {
      const ranking = view.events.find((event) => event.seat === owner)?.action?.ranking ?? [];
      const faces = ranking.map((item, place) => h('div', { class: 'wish', 'data-kind': catalog.items[item].kind }, wishFace(item, place)));
      return h('div', { class: `wishes ${sideOf(frame, owner)}` }, h('bdi', { class: 'label' }, nameOf(owner)), faces);
    };
    fill(set(lists, { hidden: false }), listOf(1 - seat), listOf(seat));
  }

  /**
   * Acts out what a frame says of the draft.
   * @param {Frame} next
   * @param {Pause} pause
   */
  async function perform(next, pause) {
    const { events } = next.view;
    if (events.some((event) => event.action?.kind === 'rank')) {
      frame = next;
      showLists(next);
      await pause(1300);
    }
    for (const [i, { kind, item = '', seat: owner }] of events.entries()) {
      if (kind !== 'claimed' && kind !== 'contested' && kind !== 'filled') continue;
      if (kind === 'contested') {
        const card = set(cards[offer.indexOf(item)], { 'data-owner': 'both' });
        fill(tags[offer.indexOf(item)], 'VS');
        note.textContent = t('draft.collision', { item: catalog.items[item].name });
        playSound('item');
        pop(card);
        await pause(1000);
      }
      note.textContent = say(next.log[i]);
      playSound(owner === seat ? 'hit' : 'card');
      pop(give(item, owner));
      if (ranked || !isOwn(frame, owner)) await pause(kind === 'contested' ? 900 : 600);
    }
  }

  return {
    element,
    perform,
    /** @param {Frame} next */
    render(next) {
      frame = next;
      if (next.view.phase === 'resolve') return watching && showLists(next); // one who steps back has no show
      fill(timer, clock(deadlineOf(next, seat) || deadlineOf(next, 1 - seat)));
      Object.assign(wishes, next.ranking);
      if (ranked && watching) renderSecrecy();
      else if (ranked) renderRanking();
      else renderPicking();
    },
    /** @param {string} key */
    press(key) {
      const item = offer[Number(key) - 1];
      if (item) choose(item);
      else if (key === 'backspace' && wishes.some(Boolean)) put('', wishes.findLastIndex(Boolean));
    },
  };
}

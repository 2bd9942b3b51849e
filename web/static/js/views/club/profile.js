// One player's standing, its history, and their matches.

import { profileOf } from '../../club/api.js';
import { askAsMember } from '../../club/login.js';
import { club } from '../../club/state.js';
import { failureOf } from '../../game/failure.js';
import { t } from '../../i18n.js';
import { rerollAlias } from '../../name.js';
import { setPrefs } from '../../prefs.js';
import { nameDocument } from '../../router.js';
import { fill, h, set } from '../../ui.js';
import { lineChart } from '../line-chart.js';
import { button, confirmDialog, page } from '../page.js';
import { nameTags, ratingText } from '../rating.js';
import { challengeButton } from './challenge.js';
import { matchList } from './matches.js';
import { dayOf, formatTabs, linkButton, nameOf, outcomeLine, section, shortKey, troubleNote, viewed, wordError } from './parts.js';

/** @import { Profile } from '../../club/types.js' */

const CHART_STEP = 50;

/** @param {Profile} profile */
function figures(profile) {
  const { error, rank, skill, accuracy, matches, wins } = profile;
  /** @type {(id: string, label: string, value: string | number, note: string) => HTMLElement} */
  const tile = (id, label, value, note) => h('div', { 'data-id': id }, h('dt', { class: 'label' }, label), h('dd', {}, h('b', {}, value), h('small', {}, note)));
  return h(
    'dl',
    { class: 'figures' },
    tile('rating', t('club.column.rating'), ratingText(profile), `±${Math.round(error)} · ${rank ? t('club.rank', { rank }) : t('club.unranked')}`),
    tile('matches', t('club.column.matches'), matches, t('club.tally', { wins, losses: matches - wins })),
    tile('skill', t('club.column.skill'), matches ? Math.round(skill) : '–', t('club.skillHint')),
    tile('accuracy', t('club.accuracy'), accuracy ? `${Math.round(accuracy)}%` : '–', t('club.accuracyHint')),
  );
}

/** @param {NonNullable<Profile['history']>} history */
function chart(history) {
  const ratings = history.map(({ rating }) => Math.round(rating));
  const low = CHART_STEP * Math.floor((Math.min(...ratings) - 1) / CHART_STEP);
  const high = CHART_STEP * Math.ceil((Math.max(...ratings) + 1) / CHART_STEP);
  const label = t('club.chart', { first: ratings[0], last: ratings[ratings.length - 1] });
  const days = new Set([history[0], history[history.length - 1]].map(({ time }) => dayOf(time)));
  return h('figure', { class: 'panel rating-chart', 'data-id': 'chart' }, lineChart(ratings, { low, high, label }), h('figcaption', { class: 'dim fine' }, [...days].map((day) => h('span', {}, day))));
}

/** @param {() => void} removed */
function nameRemover(removed) {
  const outcome = outcomeLine();
  async function remove() {
    await askAsMember('/me/name', { method: 'DELETE' });
    // Or the next rated match would bring it back.
    setPrefs({ name: '' });
    rerollAlias();
    removed();
  }
  const click = () => confirmDialog(t('club.removeNameAsk'), [t('club.removeNameHelp')], ['trash', t('club.removeName')], () => outcome.run(remove));
  return [button('remove-name', 'trash', t('club.removeName'), { class: 'button small', click }), outcome.element];
}

/** @param {string} written a key, as the address has it */
export function profileScreen(written) {
  const key = written.replace(/%(2B|2F|3D)/gi, decodeURIComponent);
  const body = h('div', { class: 'club-side', 'data-id': 'profile' }, h('p', { class: 'dim' }, t('club.loading')));
  const element = page('profile', t('club.profile'), body);
  const [about, standing] = [h('div', { class: 'club-section' }), h('div', { class: 'club-section' })];
  /** @type {ReturnType<typeof matchList> | undefined} */
  let matches;
  let latest = 0;

  /** @param {Profile} profile */
  function show(profile) {
    const own = profile.key === club.key;
    viewed.player = profile.key;
    element.querySelector('h1')?.replaceChildren(h('bdi', {}, nameOf(profile)));
    nameDocument();
    const presence = profile.banned ? h('span', { class: 'badge bad' }, t('club.banned')) : profile.online ? h('span', { class: 'badge good' }, t('club.online')) : h('span', { class: 'badge' }, t('club.offline'));
    const challenge = profile.online && !profile.banned && !own && (challengeButton(profile) || h('p', { class: 'dim fine' }, t('club.playFirst')));
    fill(
      about,
      h('p', { class: 'row dim fine' }, nameTags(profile), presence, h('span', { class: 'key', title: profile.key }, shortKey(profile.key)), h('span', {}, t('club.joined', { day: dayOf(profile.joined) }))),
      own ? h('div', { class: 'row' }, linkButton('key', 'key', t('key.title'), '/club/key'), !!profile.name && nameRemover(load)) : challenge && h('div', { class: 'row' }, challenge),
    );
    fill(standing, figures(profile), !!profile.history?.length && chart(profile.history));
    if (matches) return matches.reload();
    matches = matchList(() => ({ player: profile.key, format: viewed.format }), () => profile.key);
    fill(body, about, h('div', { class: 'filters' }, formatTabs(load)), standing, section(t('club.matches'), matches.element));
  }

  async function load() {
    const mine = ++latest;
    set(body, { 'aria-busy': true });
    try {
      const profile = await profileOf(key, viewed.format);
      if (mine !== latest) return;
      // A link to somebody who plays only the other format should not open on nothing.
      const other = !matches && !profile.matches && profile.formats?.find((format) => format !== viewed.format);
      if (other && mine === 1) {
        viewed.format = other;
        return void load();
      }
      show(profile);
    } catch (error) {
      if (mine !== latest) return;
      matches = undefined;
      const missing = ['not_found', 'bad_request'].includes(failureOf(error).code);
      fill(body, missing ? troubleNote(t('club.noPlayer')) : troubleNote(wordError(error), load));
    }
    set(body, { 'aria-busy': false });
  }

  void load();
  return { element, dispose: () => void latest++ };
}

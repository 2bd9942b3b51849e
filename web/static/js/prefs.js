// What the player has chosen, kept in localStorage where the browser allows it.

import { remembered } from './watched.js';

const KEY = 'highlow.prefs';
const VERSION = 1;

const defaults = {
  name: '',
  /** made up once, for a player who gives no name */
  alias: '',
  /** '' follows the browser */
  language: '',
  sound: true,
  /** whether the opponent's emotes show */
  emotes: true,
  /** 'normal', 'fast' or 'instant' */
  pace: 'normal',
  /** of the practice bot; '' until one is chosen */
  level: '',
  /** of the next match: 'sets' or 'z' */
  format: 'sets',
  /** whether a quick match passes over bots */
  humansOnly: false,
  /** whether matches go through the server, so that the opponent learns no address */
  relayOnly: false,
};

export const { values: prefs, set: setPrefs, watch: watchPrefs } = remembered(KEY, VERSION, defaults);

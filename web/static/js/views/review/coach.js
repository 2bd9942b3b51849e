// The coach's figures, put into words.

import { t } from '../../i18n.js';

/** @import { Chance, Player } from '../../game/types.js' */
/** @import { Format } from '../formats.js' */

/** @type {Record<string, string>} as a chess annotator writes them */
export const MARKS = { inaccuracy: '?!', mistake: '?', blunder: '??' };

/**
 * @param {number} chance of seat 0
 * @param {number} seat
 */
export function forSeat(chance, seat) {
  return seat ? 1 - chance : chance;
}

/**
 * @param {number} share
 * @param {boolean} exact
 */
function percent(share, exact) {
  const figure = `${(100 * share).toFixed(0)}%`;
  return exact ? figure : t('coach.estimate', { figure });
}

/**
 * @param {Format} format
 * @param {Player[]} players
 */
export function coachWords({ hasSets }, players) {
  /** @param {Chance} chance @param {number} seat */
  const chances = (chance, seat) =>
    t(hasSets ? 'coach.chances' : 'coach.matchChance', { set: percent(forSeat(chance.set, seat), chance.set_exact), match: percent(forSeat(chance.match, seat), chance.match_exact) });

  return {
    chances,
    /** @param {Chance} chance @param {number} seat */
    spokenChances: (chance, seat) => t('coach.spoken', { name: players[seat].name, chances: chances(chance, seat) }),
  };
}

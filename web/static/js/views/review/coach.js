// The coach's figures, put into words.

import { say, t } from '../../i18n.js';

/** @import { Action, Catalog, Chance, Move, Player } from '../../game/types.js' */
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
 * @param {number} digits
 */
function percent(share, exact, digits) {
  const figure = `${(100 * share).toFixed(digits)}%`;
  return exact ? figure : t('coach.estimate', { figure });
}

/**
 * @param {Catalog} catalog
 * @param {Format} format
 * @param {Player[]} players
 */
export function coachWords(catalog, { hasSets, placeOf }, players) {
  /** @param {Action} action */
  function nameOf({ kind, item, target, ranking }) {
    if (ranking) return ranking.map((id) => catalog.items[id].name).join(' › ');
    if (!item) return kind.toUpperCase();
    return catalog.items[item].name + (target ? ` (${say(catalog.targets[target])})` : '');
  }

  /** @param {Chance} chance @param {number} seat */
  const chances = (chance, seat) =>
    t(hasSets ? 'coach.chances' : 'coach.matchChance', { set: percent(forSeat(chance.set, seat), chance.set_exact, 0), match: percent(forSeat(chance.match, seat), chance.match_exact, 0) });

  return {
    chances,
    placeOf,
    /** @param {Chance} chance @param {number} seat */
    spokenChances: (chance, seat) => t('coach.spoken', { name: players[seat].name, chances: chances(chance, seat) }),
    /** @param {Move} move */
    remark({ grade, seat, action, better, cost, exact }) {
      const played = t('coach.played', { grade: t(`coach.grade.${grade}`), name: players[seat].name, action: nameOf(action) });
      if (grade === 'unjudged') return played + t('coach.unseen');
      return better ? played + t(hasSets ? 'coach.better' : 'coach.betterForMatch', { better: nameOf(better), cost: percent(cost, exact, 1) }) : played;
    },
  };
}

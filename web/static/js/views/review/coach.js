// The coach's figures, put into words.

import { say, translator } from '../../i18n.js';

/** @import { Action, Catalog, Chance, Move, Player } from '../../game/types.js' */
/** @import { Format } from '../formats.js' */

const t = translator({
  best: ['Best move', '最善手'],
  good: ['Good move', 'まずまずの手'],
  inaccuracy: ['Inaccuracy', '疑問手'],
  mistake: ['Mistake', '悪手'],
  blunder: ['Blunder', '大悪手'],
  unjudged: ['Not judged', '判定なし'],
  played: ['{grade}: {name}, {action}.', '{grade}：{name}の{action}。'],
  better: [' {better} was better by {cost} of the set.', '最善は{better}（セット勝率で{cost}の差）。'],
  betterForMatch: [' {better} was better by {cost} of the match.', '最善は{better}（勝率で{cost}の差）。'],
  unseen: [' The record cannot show the cards they had seen.', 'のぞいたカードが記録に残っていません。'],
  chances: ['Set {set} · Match {match}', 'セット {set}・試合 {match}'],
  matchChance: ['Match {match}', '試合 {match}'],
  spoken: ['{name}’s chance to win: {chances}.', '{name}の勝率：{chances}。'],
  estimate: ['≈{figure}', '約{figure}'],
});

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
  return exact ? figure : t('estimate', { figure });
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
    t(hasSets ? 'chances' : 'matchChance', { set: percent(forSeat(chance.set, seat), chance.set_exact, 0), match: percent(forSeat(chance.match, seat), chance.match_exact, 0) });

  return {
    chances,
    placeOf,
    /** @param {Chance} chance @param {number} seat */
    spokenChances: (chance, seat) => t('spoken', { name: players[seat].name, chances: chances(chance, seat) }),
    /** @param {Move} move */
    remark({ grade, seat, action, better, cost, exact }) {
      const played = t('played', { grade: t(grade), name: players[seat].name, action: nameOf(action) });
      if (grade === 'unjudged') return played + t('unseen');
      return better ? played + t(hasSets ? 'better' : 'betterForMatch', { better: nameOf(better), cost: percent(cost, exact, 1) }) : played;
    },
  };
}

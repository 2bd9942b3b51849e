// Follows a route that holds its answer back until its stamp has changed.

import { failureOf } from '../game/failure.js';

/** Between two questions, in case something answers them all at once. */
const BREATH = 250;
const FIRST_PAUSE = 2000;

/** @param {number} length */
export const sleep = (length) => new Promise((resolve) => setTimeout(resolve, length));

/**
 * @template {{stamp?: string}} Answer
 * @typedef {object} Poll
 * @property {(seen: string) => Promise<Answer>} ask
 * @property {(answer: Answer) => void} onAnswer
 * @property {(failure: import('../game/types.js').Failure) => boolean} onFailure says whether to try again
 * @property {number} longestPause after failures
 * @property {(answer: Answer) => number} [rest] after an answer, beyond a breath
 */

/**
 * @template {{stamp?: string}} Answer
 * @param {AbortSignal} signal
 * @param {Poll<Answer>} how
 */
export async function poll(signal, { ask, onAnswer, onFailure, longestPause, rest }) {
  for (let seen = '', pause = BREATH; !signal.aborted; await sleep(pause)) {
    let answer;
    try {
      answer = await ask(seen);
    } catch (error) {
      if (signal.aborted || !onFailure(failureOf(error))) return;
      [seen, pause] = ['', Math.min(longestPause, Math.max(FIRST_PAUSE, 2 * pause))];
      continue;
    }
    if (signal.aborted) return;
    [seen, pause] = [answer.stamp ?? '', BREATH + (rest?.(answer) ?? 0)];
    onAnswer(answer);
  }
}

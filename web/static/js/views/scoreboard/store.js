// Keeps the board in localStorage, as the text that the engine gives. Only the engine reads that text.

import { askScoreboard } from '../../game/engine.js';

/**
 * @typedef {object} Standing
 * @property {string} name
 * @property {string} note
 * @property {string} belong
 * @property {number} seat from 1
 * @property {number} rank
 * @property {number} stage
 * @property {number} correct
 * @property {number} wrong
 * @property {'playing' | 'resting' | 'out' | 'won'} status
 * @property {string} text
 * @property {number} to_clear
 * @property {number} to_out 0 also where a miss costs a rest
 * @property {number[]} clears the question on which each stage was cleared
 */

/** @typedef {{player: string, result: 'correct' | 'wrong' | 'through'}} Row */
/** @typedef {{by: string, stage: number, won: boolean, wiped: string[], back: string[]}} Reset */
/** @typedef {{code: string, subject: string, row: number}} Refusal */

/**
 * @typedef {object} Board
 * @property {string} saved
 * @property {string} stages
 * @property {{correct: number, misses: number}[]} ladder no misses means a rest
 * @property {Standing[]} players in ranking order
 * @property {number} asked
 * @property {Row} last once a question has been asked
 * @property {Reset | null} reset that the last question caused
 * @property {boolean} stalled
 */

/** @typedef {{board?: Board, refusal?: Refusal, encoding?: string, standings?: string}} Reply */

const KEY = 'highlow.scoreboard';

/** @type {{saved: string, board?: Board, unreadable?: Refusal, unsaved: boolean}} */
export const kept = { saved: '', unsaved: false };

/** @type {Set<() => void>} */
const watchers = new Set();
/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Each step starts from the one before, however fast the host is.
 * @template T
 * @param {() => Promise<T>} step
 */
function inTurn(step) {
  const done = latest.then(step);
  latest = done.catch(() => {});
  return done;
}

/**
 * @param {object} order
 * @param {Uint8Array} [file]
 * @returns {Promise<Reply>}
 */
export const ask = (order, file) =>
  askScoreboard(order, file).catch((error) => ({ refusal: { code: 'engine', subject: String(error.message), row: 0 } }));

/** Another window may have changed it. */
export function stored() {
  try {
    return kept.unsaved ? kept.saved : (localStorage.getItem(KEY) ?? '');
  } catch {
    return kept.saved;
  }
}

/**
 * @param {string} saved
 * @param {Reply} reply
 */
function show(saved, { board, refusal }) {
  Object.assign(kept, { saved, board, unreadable: refusal });
  for (const watcher of [...watchers]) watcher();
}

/** @param {Board} board */
function keep(board) {
  try {
    localStorage.setItem(KEY, board.saved);
    kept.unsaved = false;
  } catch {
    kept.unsaved = true;
  }
  show(board.saved, { board });
}

/** Reads what is stored, and writes nothing. */
export const open = () =>
  inTurn(async () => {
    const saved = stored();
    show(saved, saved ? await ask({ do: 'show', saved }) : {});
  });

/**
 * @param {{do: 'add' | 'undo' | 'seat'} & Partial<Row>} order
 * @returns {Promise<Refusal | undefined>} with which nothing has changed
 */
export const change = (order) =>
  inTurn(async () => {
    const { board, refusal } = await ask({ ...order, saved: stored() });
    if (board) keep(board);
    return refusal;
  });

/** @param {Board} board */
export const replace = (board) => inTurn(async () => keep(board));

/**
 * @param {() => void} watcher
 * @returns {() => void} stops watching
 */
export function watchBoard(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** @param {() => void} watcher */
export function watchOtherWindows(watcher) {
  addEventListener('storage', ({ key }) => (key === KEY || key === null) && watcher());
}

/** @param {Board} board */
export const seated = (board) => [...board.players].sort((a, b) => a.seat - b.seat);

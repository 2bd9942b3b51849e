// The kept quiz, and the host's steps on it.

import { askScoreboard } from '../../game/engine.js';
import { isAtRisk, store, stored } from './storage.js';

/** @import { Board, Refusal, Reply, Row } from './types.js' */

/** @typedef {{do: 'add' | 'undo' | 'redo' | 'seat' | 'unseat'} & Partial<Row>} Step */

/** @type {{saved: string, board?: Board, unreadable?: Refusal, undone?: Row, atRisk: boolean}} */
export const kept = { saved: '', atRisk: false };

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

/**
 * @param {{saved: string, undone: Row[]}} quiz
 * @param {Reply} reply
 */
function show({ saved, undone }, { board, refusal }) {
  Object.assign(kept, { saved, board, unreadable: refusal, undone: undone.at(-1), atRisk: isAtRisk() });
  for (const watcher of [...watchers]) watcher();
}

/**
 * What the board shows is on disk.
 * @param {Board} board
 * @param {Row[]} undone
 */
async function keep(board, undone) {
  await store(board.saved, undone);
  show({ saved: board.saved, undone }, { board });
}

/** Reads what is stored, and writes nothing. */
export const open = () =>
  inTurn(async () => {
    const quiz = stored();
    show(quiz, quiz.saved ? await ask({ do: 'show', saved: quiz.saved }) : {});
  });

/**
 * @param {Step} step
 * @param {Row[]} undone before it
 * @param {Reply} reply
 */
function undoneAfter(step, undone, reply) {
  if (reply.undone) return [...undone, reply.undone];
  if (step.do === 'redo') return undone.slice(0, -1);
  return step.do === 'add' || (step.do === 'unseat' && undone.some(({ player }) => player === step.player)) ? [] : undone;
}

/**
 * @param {Step} step
 * @returns {Promise<Refusal | undefined>} with which nothing has changed
 */
export const change = (step) =>
  inTurn(async () => {
    const { saved, undone } = stored();
    if (step.do === 'redo' && !undone.length) return undefined;
    const reply = await ask({ ...(step.do === 'redo' ? { ...undone.at(-1), do: 'add' } : step), saved });
    if (reply.board) await keep(reply.board, undoneAfter(step, undone, reply));
    return reply.refusal;
  });

/** @param {Board} board */
export const replace = (board) => inTurn(() => keep(board, []));

/**
 * @param {() => void} watcher
 * @returns {() => void} stops watching
 */
export function watchBoard(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** @param {Board} board */
export const seated = (board) => [...board.players].sort((a, b) => a.seat - b.seat);

// The shapes of the engine's answers about a quiz.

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
/** @typedef {{code: string, subject: string}} Doubt */

/**
 * @typedef {object} Board
 * @property {string} saved
 * @property {string} stages
 * @property {{correct: number, misses: number}[]} ladder no misses means a rest
 * @property {Standing[]} players in ranking order
 * @property {number} asked
 * @property {Row} last once a question has been asked
 * @property {Reset | null} reset that the last question caused
 * @property {boolean} finished everybody has won or is out
 * @property {boolean} stalled it has finished, and somebody is out
 * @property {string[]} silent who has not answered, in seating order
 */

/** @typedef {{board?: Board, refusal?: Refusal, encoding?: string, standings?: string, undone?: Row, doubts?: Doubt[]}} Reply */

export {};

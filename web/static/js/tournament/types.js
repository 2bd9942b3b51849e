// What the routes for tournaments give. docs/tournament-api.md explains each field.

/** @import { Settings } from '../game/types.js' */

/** @typedef {'swiss' | 'round-robin' | 'knockout'} System */
/** @typedef {'open' | 'running' | 'finished'} State */
/** @typedef {'active' | 'paused' | 'withdrawn' | 'removed' | 'out'} Status */

/**
 * @typedef {object} Heading
 * @property {string} id
 * @property {string} name
 * @property {string} created
 * @property {{key: string, name: string}} organiser
 * @property {State} state
 * @property {System} system
 * @property {'all' | 'people' | 'bots'} field
 * @property {Partial<Settings>} settings without the defaults
 * @property {string} [starts]
 * @property {number} entrants
 */

/**
 * @typedef {object} Progress
 * @property {string} stamp
 * @property {number} planned_rounds
 * @property {number} final
 * @property {number} break
 * @property {number} no_show
 * @property {boolean} paused
 * @property {boolean} ending
 * @property {string} [next_round]
 * @property {boolean} late_entry
 * @property {'fewer_rounds' | 'too_few'} [note]
 * @property {('buchholz' | 'sonneborn_berger' | 'head_to_head' | 'seed')[]} tie_breaks
 * @property {Entrant[]} players
 * @property {Table[][]} rounds
 */

/** @typedef {Heading & Progress & {byKey: Map<string, Entrant>}} Tournament */

/**
 * @typedef {object} Entrant
 * @property {string} key
 * @property {string} name
 * @property {boolean} bot
 * @property {number} points
 * @property {number} rank
 * @property {number} rating
 * @property {number} seed
 * @property {number[]} tie_breaks
 * @property {Status} status
 * @property {('won' | 'lost' | 'bye' | 'pending' | 'missed')[]} results
 */

/**
 * @typedef {object} Table
 * @property {number} table
 * @property {string[]} players
 * @property {'waiting' | 'playing' | 'done'} state
 * @property {string} [match]
 * @property {string} [winner]
 * @property {string} [reason]
 */

/**
 * @typedef {object} Seat
 * @property {string} stamp
 * @property {string} name
 * @property {State} state
 * @property {number} round
 * @property {Status | 'none'} status
 * @property {Table & {opponent?: {key: string, name: string}}} [table]
 * @property {string} [room]
 * @property {Partial<Settings>} [settings]
 * @property {string} [deadline]
 */

/** @typedef {{tournament: string, name: string, round: number, opponent: string, deadline?: string}} Sitting A player's table, as the page tells of it. */

export {};

// What the club's routes give. docs/club-api.md explains each field.

/** @typedef {{key: string, name: string, bot: boolean}} Member */

/** @typedef {Member & {format: string, rating: number, error: number, skill: number, matches: number, wins: number, provisional: boolean, rank?: number}} Standing */

/** @typedef {Standing & {history?: {time: string, rating: number}[], accuracy?: number, formats?: string[], joined: string, online: boolean, banned: boolean}} Profile */

/**
 * @typedef {object} ClubMatch
 * @property {string} match
 * @property {string} format
 * @property {string} time
 * @property {(Member & {accuracy?: number, rating?: number, change?: number})[]} players
 * @property {number} winner
 * @property {'played' | 'resigned' | 'cheat' | 'forfeit'} reason
 * @property {boolean} [void]
 */

/** @typedef {{from: Standing, to: Standing, room: string, format: string, expires: string, declined?: boolean}} Challenge */

/** @typedef {Member & {matches: number, joined: string, banned: boolean, member: boolean, admin: boolean, name_locked: boolean}} Account As an admin sees a player. */

/** @typedef {{time: string, admin?: string, action: string, subject?: string, detail?: string}} LogEntry */

export {};

// All that the screens know of the engine. Whatever here rejects does so with a Failure.

import { startBridge } from './bridge.js';
import { failure } from './failure.js';
import { startPractice } from './match.js';
import { startOnline } from './online.js';

export { MAX_KEPT, forgetMatch, keptMatches } from './kept.js';
export { dispossess, hasSavedMatch, ownKeys, savedRooms } from './slots.js';

/** @import { Bridge } from './bridge.js' */
/** @import { Catalog, Finding, Listener, Match, Result, Review, Settings } from './types.js' */

/** @type {Promise<Catalog> | undefined} */
let loading;
/** @type {Bridge | undefined} */
let bridge;

/**
 * Starts the engine, or starts it again after a failure.
 * @param {(fraction: number) => void} [onProgress] is heard only by the call that starts it
 * @returns {Promise<Catalog>}
 */
export function loadEngine(onProgress = () => {}) {
  loading ??= load(onProgress);
  return loading;
}

/** @param {(fraction: number) => void} onProgress */
async function load(onProgress) {
  bridge = await startBridge(onProgress, forget);
  onProgress(1);
  return (await bridge.ask('catalog')).body;
}

function forget() {
  loading = bridge = undefined;
}

async function connect() {
  await loadEngine();
  if (!bridge) throw failure('engine', 'the engine has stopped');
  return bridge;
}

/**
 * Looks for an opponent. A suspended match is given up.
 * @param {{name: string, room?: string, client?: string, existing?: boolean, settings?: Partial<Settings>, humansOnly?: boolean}} search
 * @param {Listener} listener
 * @returns {Match}
 */
export const playOnline = (search, listener) => startOnline(connect(), search, listener);

/**
 * @param {Listener} listener
 * @returns {Match}
 */
export const resumeOnline = (listener) => startOnline(connect(), null, listener);

/**
 * @param {{name: string, level: string, seed?: string, settings?: Partial<Settings>, guided?: boolean}} options
 * @param {Listener} listener
 * @param {Parameters<typeof startPractice>[3]} keep
 * @returns {Match}
 */
export const practise = (options, listener, keep) => startPractice(connect(), options, listener, keep);

/** @typedef {{seat?: number, keys?: string[], result?: Result, ruling?: string}} Known See recordQuestion in internal/ui/engine. */

/**
 * @param {Uint8Array} bytes
 * @param {Known} known
 * @returns {Promise<Finding>}
 */
export const checkRecord = async (bytes, known) => (await (await connect()).ask('check_record', known, bytes)).body;

/**
 * @param {Uint8Array} bytes
 * @param {Known} known
 * @returns {Promise<Review>}
 */
export const reviewRecord = async (bytes, known) => (await (await connect()).ask('review_record', known, bytes)).body;

/** @returns {Promise<string>} */
export const newRoomCode = async () => (await (await connect()).ask('new_room_code')).body;

/**
 * @param {string} text a room's code, or a link to it
 * @returns {Promise<string>} the code
 */
export const parseInvitation = async (text) => (await (await connect()).ask('parse_invitation', { text })).body;

/**
 * @param {object} order a quizOrder of internal/ui/engine
 * @param {Uint8Array} [file]
 */
export const askScoreboard = async (order, file) => (await (await connect()).ask('scoreboard', order, file)).body;

// All that the screens know of the engine. Whatever here rejects does so with a Failure.

import { startBridge } from './bridge.js';
import { failure } from './failure.js';
import { startDrill, startPractice } from './match.js';
import { startOnline } from './online.js';

export { MAX_KEPT, forgetMatch, isPractice, keptMatches } from './kept.js';
export { ownKeys } from './keys.js';
export { dispossess, hasOpenedRoom, hasSavedMatch, savedRooms } from './slots.js';

/** @import { Bridge } from './bridge.js' */
/** @import { Catalog, Finding, Listener, Match, Progress, Result, Review, Score, Search, Settings } from './types.js' */

/** @type {Promise<Catalog> | undefined} */
let loading;
/** @type {Bridge | undefined} */
let bridge;
/** @type {Promise<unknown> | undefined} */
let valuing;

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
  loading = bridge = valuing = undefined;
}

export async function connect() {
  await loadEngine();
  if (!bridge) throw failure('engine', 'the engine has stopped');
  return bridge;
}

/**
 * Where the master's values are. It changes with each release, as the coach's verdicts may.
 * @param {Catalog} catalog
 */
export const valuesAddress = ({ values }) => new URL(`../../engine/${values}`, import.meta.url).pathname;

/** @param {Bridge} to */
async function supplyValues(to) {
  try {
    const response = await fetch(valuesAddress(await loadEngine()));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    await to.ask('values', {}, new Uint8Array(await response.arrayBuffer()));
  } catch (error) {
    valuing = undefined;
    throw failure('no_values', error instanceof Error ? error.message : String(error));
  }
}

/** Connects to an engine that has the master's values, which only the master and the coach need. */
export async function withMaster() {
  const connected = await connect();
  await (valuing ??= supplyValues(connected));
  return connected;
}

/**
 * Looks for an opponent. A suspended match is given up.
 * @param {Search} search
 * @param {Listener} listener
 * @returns {Match}
 */
export const playOnline = (search, listener) => startOnline(connect(), search, listener, withMaster);

/**
 * @param {Listener} listener
 * @returns {Match}
 */
export const resumeOnline = (listener) => startOnline(connect(), null, listener, withMaster);

/**
 * @param {{name: string, level: string, seed?: string, settings?: Partial<Settings>, guided?: boolean}} options
 * @param {Listener} listener
 * @param {Parameters<typeof startPractice>[3]} keep
 * @returns {Match}
 */
export const practise = (options, listener, keep) => startPractice(options.level === 'master' ? withMaster() : connect(), options, listener, keep, withMaster);

/**
 * @param {{review: number, lesson: number} | {name: string, seed: string, format: string}} options a lesson to retry, or a puzzle
 * @param {Listener} listener
 * @returns {Match}
 */
export const drill = (options, listener) => startDrill(withMaster(), options, listener);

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
export const reviewRecord = async (bytes, known) => (await (await withMaster()).ask('review_record', known, bytes)).body;

/**
 * @param {Uint8Array} bytes
 * @param {Known} known
 * @returns {Promise<Score>} of the player's own seat
 */
export const scoreRecord = async (bytes, known) => (await (await withMaster()).ask('score_record', known, bytes)).body;

/**
 * @param {Score[]} scores the oldest first
 * @returns {Promise<Progress>}
 */
export const progressOf = async (scores) => (await (await connect()).ask('progress', { scores })).body;

/** @returns {Promise<string>} */
export const newRoomCode = async () => (await (await connect()).ask('new_room_code')).body;

/**
 * @param {string} text a room's code, or a link to it
 * @returns {Promise<string>} the code
 */
export const parseInvitation = async (text) => (await (await connect()).ask('parse_invitation', { text })).body;

/**
 * @param {string} seed
 * @returns {Promise<{key: string, recovery: string}>} its public key, and its recovery code
 */
export const identityOf = async (seed) => (await (await connect()).ask('identity', { seed })).body;

/**
 * @param {string} text a recovery code, or a link with one
 * @returns {Promise<string>} the seed
 */
export const recoverSeed = async (text) => (await (await connect()).ask('recover', { text })).body;

/**
 * @param {string} seed
 * @param {string} challenge
 * @returns {Promise<string>}
 */
export const proveKey = async (seed, challenge) => (await (await connect()).ask('prove', { seed, challenge, host: location.host })).body;

/**
 * @param {object} order a quizOrder of internal/ui/engine
 * @param {Uint8Array} [file]
 */
export const askScoreboard = async (order, file) => (await (await connect()).ask('scoreboard', order, file)).body;

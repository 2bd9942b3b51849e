// Asks the routes of docs/club-api.md. Whatever here rejects does so with a Failure.

import { failure } from '../game/failure.js';

/** A long poll takes 20 seconds of it. */
const PATIENCE = 30_000;
/** A Date header has whole seconds, and takes a moment to come. */
const SAME_TIME = 2500;

/** How far the server's clock is ahead of this device's. */
let skew = 0;

/** The time by which the server's deadlines go, as Date.now() counts. */
export const serverNow = () => Date.now() + skew;

/** @param {Response} response */
function noteTime({ headers }) {
  const ahead = Date.parse(headers.get('Date') ?? '') - Date.now();
  skew = Math.abs(ahead) > SAME_TIME ? ahead : 0;
}

/**
 * @typedef {object} Asking
 * @property {string} [method] if absent, POST with json and GET without
 * @property {Record<string, string | number | boolean | undefined>} [query]
 * @property {object} [json]
 * @property {Blob} [body]
 * @property {boolean} [file] the answer is a Blob, and like a body it may take any time
 * @property {string} [token]
 * @property {AbortSignal} [signal]
 */

/** @param {string} key in base64 */
export const keyInPath = (key) => key.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');

/** @param {Response} response */
async function refusalOf(response) {
  const said = await response.json().catch(() => undefined);
  const code = response.status === 404 ? 'no_club' : response.status === 429 ? 'too_fast' : 'no_server';
  return typeof said?.code === 'string' ? Object.assign(failure(said.code, said.message), { why: said.why }) : failure(code, `the server answered ${response.status}`);
}

/**
 * @param {string} route below v1/club
 * @param {Asking} [asking]
 * @returns {Promise<any>}
 */
export async function ask(route, { json, method = json ? 'POST' : 'GET', query = {}, body, file, token, signal } = {}) {
  const search = new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value === undefined || value === '' ? [] : [[name, String(value)]]))).toString();
  const headers = { ...(json && { 'Content-Type': 'application/json' }), ...(token && { 'Highlow-Token': token }) };
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = file || body ? 0 : setTimeout(abort, PATIENCE);
  signal?.addEventListener('abort', abort);
  if (signal?.aborted) abort();
  let response;
  try {
    response = await fetch(`v1/club${route}${search && '?'}${search}`, { method, headers, body: json ? JSON.stringify(json) : body, cache: 'no-cache', signal: request.signal });
    noteTime(response);
    if (response.ok) return await (file ? response.blob() : response.text().then((text) => JSON.parse(text || '{}')));
  } catch (error) {
    throw failure('no_server', String(error));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
  throw await refusalOf(response);
}

/**
 * @param {string} key
 * @param {string} [format]
 * @returns {Promise<import('./types.js').Profile>}
 */
export const profileOf = (key, format) => ask(`/players/${encodeURIComponent(keyInPath(key))}`, { query: { format } });

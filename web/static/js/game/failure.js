/** @import { Failure } from './types.js' */

/**
 * @param {string} code
 * @param {string} message
 * @returns {Error & Failure}
 */
export const failure = (code, message) => Object.assign(new Error(message), { code });

/**
 * @param {unknown} error of the database
 * @returns {never}
 */
export function refuseStorage(error) {
  throw failure('storage', String(error));
}

/**
 * @param {unknown} error
 * @param {string} [code] for an error that has none of ours
 * @returns {Failure}
 */
export function failureOf(error, code = 'unknown') {
  const known = error instanceof Error && 'code' in error && typeof error.code === 'string';
  return { code: known ? String(error.code) : code, message: error instanceof Error ? error.message : String(error) };
}

// Proves the player's key to the club. The token lives only as long as the page.

import { identityOf, proveKey } from '../game/engine.js';
import { failureOf } from '../game/failure.js';
import { ownSeed } from '../game/keys.js';
import { watched } from '../watched.js';
import { ask } from './api.js';
import { setClub } from './state.js';

/** @type {{seed: string, token: Promise<string>} | undefined} */
let login;

/**
 * @param {string} seed
 * @param {{invitation?: string, join?: boolean}} how
 * @returns {Promise<string>}
 */
async function fetchToken(seed, { invitation, join }) {
  const [{ key }, { challenge }] = await Promise.all([identityOf(seed), ask('/login')]);
  const learn = (/** @type {Parameters<typeof setClub>[0]} */ learned) => login?.seed === seed && setClub({ key, ...learned });
  try {
    const { token } = await ask('/login', { json: { key, challenge, host: location.host, proof: await proveKey(seed, challenge), invitation, join } });
    learn({ known: true, admin: !!(await ask('/me', { token })).admin });
    return token;
  } catch (error) {
    if (failureOf(error).code === 'stranger') learn({ known: false, admin: false });
    throw error;
  }
}

/**
 * @param {{anew?: boolean, invitation?: string, join?: boolean}} [how] anew also learns whether the key is an admin's by now; join makes a stranger known
 * @returns {Promise<string>} a token
 */
export async function logIn({ anew, invitation, join } = {}) {
  const seed = await ownSeed(); // another tab may have imported one
  if (anew || invitation || join || login?.seed !== seed) login = { seed, token: fetchToken(seed, { invitation, join }) };
  const mine = login;
  return mine.token.catch((error) => {
    if (login === mine) login = undefined;
    throw error;
  });
}

/**
 * As ask, for a route that needs a login.
 * @param {string} route
 * @param {import('./api.js').Asking} [asking]
 */
export async function askAsMember(route, asking) {
  const token = await logIn();
  try {
    return await ask(route, { ...asking, token });
  } catch (error) {
    if (!['bad_token', 'stranger'].includes(failureOf(error).code)) throw error;
    return ask(route, { ...asking, token: await logIn({ anew: true }) });
  }
}

/** Counts this page's actions, each of which is an entry of the club's log. */
export const actions = watched({ done: 0 });

/** @param {{action: string} & Record<string, unknown>} action */
export async function actAsAdmin(action) {
  const answer = await askAsMember('/admin/actions', { json: action });
  actions.set({ done: actions.values.done + 1 });
  return answer;
}

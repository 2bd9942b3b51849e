// Moves a key into this browser.

import { identityOf } from '../game/engine.js';
import { failureOf } from '../game/failure.js';
import { adoptSeed } from '../game/keys.js';
import { setPrefs } from '../prefs.js';
import { profileOf } from './api.js';
import { logIn } from './login.js';
import { club, setClub } from './state.js';

/**
 * @typedef {object} Owner What the club knows of a key.
 * @property {string} seed
 * @property {string} key
 * @property {string} name
 * @property {'unasked' | 'stranger' | 'known' | 'rated'} standing unasked if the club did not answer; rated if it has matches
 */

/**
 * @param {string} seed
 * @returns {Promise<Owner>}
 */
export async function ownerOf(seed) {
  const { key } = await identityOf(seed);
  try {
    const { name, formats } = await profileOf(key);
    return { seed, key, name, standing: formats?.length ? 'rated' : 'known' };
  } catch (error) {
    return { seed, key, name: '', standing: failureOf(error).code === 'not_found' ? 'stranger' : 'unasked' };
  }
}

/**
 * Plays under that key from now on, and under its name, which a match would otherwise change.
 * @param {Owner} owner
 */
export async function become({ seed, key, name, standing }) {
  await adoptSeed(seed);
  if (name) setPrefs({ name });
  setClub({ key, known: standing !== 'stranger', played: standing === 'rated', admin: false, offered: true });
  if (club.exists && club.known) await logIn().catch(() => {}); // the key is here all the same
}

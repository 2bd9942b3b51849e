import { prefs, setPrefs } from './prefs.js';

const HANDLES = ['Cipher', 'Ghost', 'Glitch', 'Neon', 'Nova', 'Pixel', 'Proxy', 'Raven', 'Static', 'Vector'];

const below = (/** @type {number} */ limit) => Math.floor(Math.random() * limit);

export function rerollAlias() {
  setPrefs({ alias: `${HANDLES[below(HANDLES.length)]}-${1000 + below(9000)}` });
}

export function defaultName() {
  if (!prefs.alias) rerollAlias();
  return prefs.alias;
}

export function playerName() {
  return prefs.name.trim() || defaultName();
}

import { prefs, setPrefs } from './prefs.js';

const HANDLES = ['Cipher', 'Ghost', 'Glitch', 'Neon', 'Nova', 'Pixel', 'Proxy', 'Raven', 'Static', 'Vector'];

const below = (/** @type {number} */ limit) => Math.floor(Math.random() * limit);

export function defaultName() {
  if (!prefs.alias) setPrefs({ alias: `${HANDLES[below(HANDLES.length)]}-${10 + below(90)}` });
  return prefs.alias;
}

export function playerName() {
  return prefs.name.trim() || defaultName();
}

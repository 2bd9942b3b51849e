import { prefs } from './prefs.js';

const HANDLES = ['Cipher', 'Ghost', 'Glitch', 'Neon', 'Nova', 'Pixel', 'Proxy', 'Raven', 'Static', 'Vector'];

const below = (/** @type {number} */ limit) => Math.floor(Math.random() * limit);

export const defaultName = `${HANDLES[below(HANDLES.length)]}-${10 + below(90)}`;

export function playerName() {
  return prefs.name.trim() || defaultName;
}

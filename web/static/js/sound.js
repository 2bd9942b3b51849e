// Every sound is synthesised, so there is nothing to download.

import { prefs } from './prefs.js';

/** @typedef {{hz: number, to?: number, at?: number, length?: number, wave?: OscillatorType, gain?: number}} Tone */

/**
 * @param {number[]} pitches
 * @param {number} gap seconds between them
 * @param {Partial<Tone>} [shape]
 * @returns {Tone[]}
 */
const run = (pitches, gap, shape) => pitches.map((hz, i) => ({ hz, at: i * gap, ...shape }));

/** @satisfies {Record<string, Tone[]>} */
const SOUNDS = {
  card: [{ hz: 900, to: 300, length: 0.06 }],
  hit: run([523, 784], 0.06, { length: 0.16 }),
  bust: [
    { hz: 190, to: 38, length: 0.6, wave: 'sawtooth', gain: 0.2 },
    { hz: 201, to: 44, length: 0.5, wave: 'square', gain: 0.1 },
    { hz: 70, to: 30, length: 0.35, wave: 'sine', gain: 0.5 },
  ],
  bank: run([262, 392, 523, 659], 0.05, { length: 0.6, wave: 'sine' }),
  miss: run([196, 185], 0.14, { length: 0.13, wave: 'square', gain: 0.07 }),
  clear: [...run([523, 659, 784], 0.06, { length: 0.14 }), ...run([1047, 1319, 1568], 0, { at: 0.2, length: 0.8, wave: 'sine', gain: 0.09 })],
  push: [{ hz: 220, to: 740, length: 0.18, wave: 'sine' }],
  item: run([660, 990, 740, 1320], 0.04, { length: 0.06, wave: 'square', gain: 0.04 }),
  turn: [{ hz: 880, length: 0.12, wave: 'sine', gain: 0.08 }],
  found: run([440, 660, 880], 0.09, { length: 0.25 }),
  win: run([392, 523, 659, 784, 1047], 0.1, { length: 0.6 }),
  lose: run([392, 311, 262, 196], 0.17, { length: 0.5 }),
  tick: [{ hz: 1400, length: 0.03, wave: 'square', gain: 0.04 }],
};

/** @type {AudioContext | undefined} */
let context;
let silences = 0;

/** @returns {() => void} ends it */
export function keepSilence() {
  silences++;
  return () => void silences--;
}

// Browsers allow sound only after the player has touched the page.
for (const gesture of ['pointerup', 'keydown']) {
  addEventListener(gesture, () => {
    if (!prefs.sound) return;
    context ??= new AudioContext();
    if (context.state !== 'running') context.resume().catch(() => {}); // there may be no audio device
  });
}

/**
 * @param {keyof typeof SOUNDS} name
 * @param {number} [semitones] to raise it by
 */
export function playSound(name, semitones = 0) {
  // In a task of its own, so that what it accompanies is drawn first.
  if (prefs.sound && !silences) setTimeout(synthesise, 0, SOUNDS[name], 2 ** (semitones / 12));
}

/**
 * @param {Tone[]} tones
 * @param {number} pitch
 */
function synthesise(tones, pitch) {
  if (context?.state !== 'running') return;
  for (const tone of tones) {
    const { hz, to = hz, at = 0, length = 0.2, wave = 'triangle', gain = 0.12 } = tone;
    const start = context.currentTime + at;
    const oscillator = new OscillatorNode(context, { type: wave });
    const volume = new GainNode(context, { gain: 0 });
    oscillator.frequency.setValueAtTime(hz * pitch, start).exponentialRampToValueAtTime(to * pitch, start + length);
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.0005, start + length);
    oscillator.connect(volume).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(start + length);
  }
}

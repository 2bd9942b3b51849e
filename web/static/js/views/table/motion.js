// Movement, which is all left out for a player who asked for less of it.

import { prefs } from '../../prefs.js';
import { h } from '../../ui.js';

const reduced = matchMedia('(prefers-reduced-motion: reduce)');

/** Returns what to multiply a duration by. */
export function tempo() {
  return { fast: 0.5, instant: 0 }[prefs.pace] ?? 1;
}

/**
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} duration in milliseconds, at the normal pace
 * @param {KeyframeAnimationOptions} [options]
 */
export function animate(element, keyframes, duration, options) {
  if (reduced.matches || tempo() === 0 || !element.isConnected) return undefined;
  return element.animate(keyframes, { duration: duration * tempo(), easing: 'cubic-bezier(.2,.8,.2,1)', ...options });
}

/**
 * @param {Element} element
 * @param {number} [delay]
 */
export function flip(element, delay = 0) {
  const transform = ['perspective(30rem) rotateY(85deg) scale(1.15)', 'perspective(30rem) rotateY(0)'];
  animate(element, { transform }, 320, { delay: delay * tempo(), fill: 'backwards' });
}

/** @param {Element} element */
export function pop(element) {
  animate(element, { transform: ['scale(1.35)', 'scale(1)'] }, 380);
}

/**
 * @param {Element} element
 * @param {number} force in pixels
 */
export function shake(element, force) {
  const swings = [0, -1, 0.9, -0.7, 0.5, -0.25, 0];
  animate(element, { transform: swings.map((x, i) => `translate(${x * force}px, ${(i % 2) * x * force * 0.4}px)`) }, 420, { easing: 'linear' });
}

/** @param {Element} element */
function centreOf(element) {
  const box = element.getBoundingClientRect();
  return `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
}

/**
 * Sends points across the table, one spark each.
 * @param {Element} from
 * @param {Element} to
 * @param {number} count
 */
export function sendSparks(from, to, count) {
  const translate = [centreOf(from), centreOf(to)];
  for (let i = 0; i < count; i++) {
    const spark = document.body.appendChild(h('i', { class: 'spark' }));
    const flight = animate(spark, { translate, opacity: [1, 1, 0.4] }, 480, { delay: i * 60, easing: 'cubic-bezier(.5,0,.7,1)' });
    if (flight) flight.onfinish = () => spark.remove();
    else spark.remove();
  }
}

// Tells whether the tab that holds a slot still lives. Web Locks would, but a page
// on plain http has none. A wrong "no" is safe: see `write` in slot.js.

const ANSWER_TIMEOUT = 300;
const CHANNEL = 'highlow-holders';

/** @type {Set<string>} */
const silent = new Set();

/** @param {number} size in bytes */
export const randomText = (size) => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(size))));

/**
 * Answers for a new holder until it retires.
 * @param {string} [room] that it opens. Its name says so, since a tab that sleeps cannot be asked.
 */
export function newHolder(room) {
  const name = randomText(12) + (room ? `@${room}` : '');
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }) => data?.wanted === name && channel.postMessage({ alive: name });
  return { name, retire: () => channel.close() };
}

/** @param {string} name of a holder, who counts as dead from now on */
export const giveUpOn = (name) => void silent.add(name);

/** @param {string} name of a holder, or '' */
export async function isAlive(name) {
  if (!name || silent.has(name)) return false;
  const channel = new BroadcastChannel(CHANNEL);
  /** @type {boolean} */
  const alive = await new Promise((resolve) => {
    channel.onmessage = ({ data }) => data?.alive === name && resolve(true);
    channel.postMessage({ wanted: name });
    setTimeout(resolve, ANSWER_TIMEOUT, false);
  });
  channel.close();
  if (!alive) silent.add(name);
  return alive;
}

// Runs the wasm away from the page, where its work delays no animation and its
// timers are not throttled. It passes messages on unread.

import '../../engine/wasm_exec.js';

/** @import { Packet } from './bridge.js' */

/** @typedef {{importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} GoRuntime */

/**
 * @param {string} type
 * @param {unknown} body
 */
const tell = (type, body) => postMessage([type, 0, 0, JSON.stringify(body), null]);

async function download() {
  const response = await fetch(new URL('../../engine/highlow.wasm', import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const size = Number(response.headers.get('Decoded-Length'));
  void reportProgress(response.clone(), size).catch(() => {}); // the other copy fails too
  return response; // not a wrapper, for which the browser would cache no compiled code
}

/**
 * @param {Response} response
 * @param {number} size
 */
async function reportProgress(response, size) {
  const reader = response.body?.getReader();
  let loaded = 0;
  for (let part; reader && !(part = await reader.read()).done; ) {
    loaded += part.value.length;
    if (size) tell('progress', Math.min(loaded / size, 1));
  }
}

async function run() {
  const highlow = {
    send: (/** @type {Packet} */ ...packet) => postMessage(packet),
    ready(/** @type {(...packet: Packet) => void} */ receive) {
      addEventListener('message', (/** @type {MessageEvent<Packet>} */ event) => receive(...event.data));
      tell('ready', null);
    },
  };
  Object.assign(globalThis, { highlow });
  /** @type {GoRuntime} */
  const go = new (Reflect.get(globalThis, 'Go'))();
  const { instance } = await WebAssembly.instantiateStreaming(download(), go.importObject);
  await go.run(instance);
  throw new Error('it has stopped');
}

run().catch((error) => tell('crashed', String(error)));

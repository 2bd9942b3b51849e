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

/** @param {WebAssembly.Module} engine */
async function run(engine) {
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
  await go.run(await WebAssembly.instantiate(engine, go.importObject));
  throw new Error('it has stopped');
}

// The first message is the compiled engine.
addEventListener('message', ({ data }) => run(data).catch((error) => tell('crashed', String(error))), { once: true });

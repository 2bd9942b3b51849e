// The page's end of the messages of internal/ui/engine.

import { compiledEngine } from './download.js';
import { failure } from './failure.js';

/** @typedef {[type: string, match: number, id: number, json: string, bytes: Uint8Array<ArrayBuffer> | null]} Packet */

/**
 * @typedef {object} Message
 * @property {string} type
 * @property {number} id of the question, socket or channel
 * @property {any} body
 * @property {Uint8Array<ArrayBuffer> | null} bytes
 */

/**
 * @typedef {object} Line Speaks of one match, or of none.
 * @property {(type: string, body?: unknown, bytes?: Uint8Array | null, id?: number) => void} tell
 * @property {(type: string, body?: unknown, bytes?: Uint8Array) => Promise<Message>} ask
 */

/**
 * @typedef {object} Bridge
 * @property {Line['ask']} ask
 * @property {(hear: (message: Message) => void) => Line & {hangUp: () => void}} open a line for a new match
 */

/**
 * Starts the engine. If it dies, every match hears `failure` and then `ended`.
 * @param {(fraction: number) => void} onProgress
 * @param {() => void} onDeath
 * @returns {Promise<Bridge>}
 */
export function startBridge(onProgress, onDeath) {
  /** @type {Map<number, (message: Message) => void>} */
  const matches = new Map();
  /** @type {Map<number, (answer: Message) => void>} */
  const questions = new Map();
  let lastNumber = 0;
  /** @type {Message | undefined} */
  let death;
  /** @type {Worker} */
  let worker;

  /**
   * @param {number} match
   * @returns {Line}
   */
  function lineOf(match) {
    /** @type {Line['tell']} */
    const tell = (type, body, bytes = null, id = 0) => worker.postMessage([type, match, id, JSON.stringify(body ?? null), bytes]);
    return {
      tell,
      async ask(type, body, bytes) {
        const id = ++lastNumber;
        /** @type {Message} */
        const answer = death ?? (await new Promise((resolve) => {
          questions.set(id, resolve);
          tell(type, body, bytes, id);
        }));
        questions.delete(id);
        if (answer.type === 'failure') throw failure(answer.body.code, answer.body.message);
        return answer;
      },
    };
  }

  /** @type {Bridge['open']} */
  function open(hear) {
    const match = ++lastNumber;
    matches.set(match, hear);
    return { ...lineOf(match), hangUp: () => void matches.delete(match) };
  }

  return new Promise((resolve, reject) => {
    /** @param {string} why */
    function die(why) {
      const body = { code: 'engine', message: `the engine failed: ${why}` };
      const last = (death = { type: 'failure', id: 0, body, bytes: null });
      worker?.terminate();
      onDeath();
      reject(failure(body.code, body.message));
      for (const hear of [...questions.values(), ...matches.values()]) hear(last);
      for (const hear of matches.values()) hear({ ...last, type: 'ended' });
    }

    /** @param {MessageEvent<Packet>} event */
    function route({ data: [type, match, id, json, bytes] }) {
      const message = { type, id, body: json ? JSON.parse(json) : null, bytes };
      if (id && (type === 'reply' || type === 'failure')) questions.get(id)?.(message);
      else if (match) matches.get(match)?.(message);
      else if (type === 'ready') resolve({ ask: lineOf(0).ask, open });
      else if (type === 'crashed') die(message.body);
    }

    try {
      worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
      worker.addEventListener('message', route);
      worker.addEventListener('error', (event) => die(event.message ?? 'it could not be fetched'));
      compiledEngine(onProgress).then((engine) => worker.postMessage(engine)).catch((error) => die(String(error)));
    } catch (error) {
      queueMicrotask(() => die(String(error)));
    }
  });
}

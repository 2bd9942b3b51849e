// What practice and online matches share: the screen's commands and its listener.

import { failureOf } from './failure.js';
import { keepMatch } from './kept.js';

/** @import { Bridge, Line, Message } from './bridge.js' */
/** @import { Listener, Match } from './types.js' */

/**
 * @param {Listener} listener
 * @param {(show: (message: Message) => void) => Promise<Line>} start resolves once the engine has been told of the match
 * @param {() => void} onLeave
 * @param {() => Promise<unknown>} withMaster resolves once the coach can be asked
 * @returns {Match}
 */
export function createMatch(listener, start, onLeave, withMaster) {
  let listening = true;
  let left = false;

  /** @param {Pick<Message, 'type' | 'body'>} message */
  function show({ type, body }) {
    if (!listening) return;
    if (type === 'frame') listener.onFrame(body);
    else if (type === 'waiting') listener.onWaiting?.(body);
    else if (type === 'saved') listener.onSaved?.(body);
    else if (type === 'failure') {
      listening = false;
      listener.onFailure(body);
    }
  }

  const started = start(show);
  started.catch((error) => show({ type: 'failure', body: failureOf(error) }));

  /** @type {Line['tell']} */
  const tell = (type, body) => void started.then((line) => line.tell(type, body), () => {});

  return {
    act: (action) => tell('command', { kind: 'act', action }),
    shown: (choice) => tell('command', { kind: 'shown', choice }),
    resign: () => tell('command', { kind: 'resign' }),
    emote: (emote) => tell('command', { kind: 'emote', emote }),
    rematch: () => tell('command', { kind: 'rematch' }),
    undo: () => tell('command', { kind: 'undo' }),
    hint: (wanted) => withMaster().then(() => void (wanted() && tell('command', { kind: 'hint' }))),
    next: () => tell('command', { kind: 'next' }),
    play_out: () => tell('command', { kind: 'play_out' }),
    record: async () => (await (await started).ask('record')).bytes,
    review: () => withMaster().then(async () => (await (await started).ask('review')).body),
    leave(how) {
      if (left) return;
      [left, listening] = [true, false];
      tell(how?.suspend ? 'suspend' : 'leave');
      onLeave();
    },
  };
}

/**
 * @param {Promise<Bridge>} bridge
 * @param {object} options
 * @param {Listener} listener
 * @param {(options: object) => boolean} keep is given options that lead back to the present, and says whether they are saved
 * @param {() => Promise<unknown>} withMaster
 */
export function startPractice(bridge, options, listener, keep, withMaster) {
  /** @type {Filter} */
  const store = (message) => {
    if (message.type === 'store_keep') void keepMatch({ ...message.body, record: message.bytes });
    return message.type === 'store_practice' ? { ...message, type: 'saved', body: keep(message.body) } : message;
  };
  return startLocal(bridge, ['practise', options], listener, withMaster, store);
}

/**
 * @param {Promise<Bridge>} bridge to an engine that has the master's values
 * @param {object} options
 * @param {Listener} listener
 */
export const startDrill = (bridge, options, listener) => startLocal(bridge, ['drill', options], listener, () => bridge);

/** @typedef {(message: Message) => Message} Filter */

/**
 * @param {Promise<Bridge>} bridge
 * @param {[type: string, options: object]} order
 * @param {Listener} listener
 * @param {() => Promise<unknown>} withMaster
 * @param {Filter} [filter]
 */
function startLocal(bridge, order, listener, withMaster, filter = (message) => message) {
  let hangUp = () => {};
  /** @param {(message: Message) => void} show */
  async function start(show) {
    const line = (await bridge).open((message) => show(filter(message)));
    hangUp = line.hangUp;
    line.tell(...order);
    return line;
  }
  return createMatch(listener, start, () => hangUp(), withMaster);
}

// What practice and online matches share: the screen's commands and its listener.

import { failureOf } from './failure.js';

/** @import { Bridge, Line, Message } from './bridge.js' */
/** @import { Listener, Match } from './types.js' */

/**
 * @param {Listener} listener
 * @param {(show: (message: Message) => void) => Promise<Line>} start resolves once the engine has been told of the match
 * @param {() => void} onLeave
 * @returns {Match}
 */
export function createMatch(listener, start, onLeave) {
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
    record: async () => (await (await started).ask('record')).bytes,
    review: async () => (await (await started).ask('review')).body,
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
 */
export function startPractice(bridge, options, listener, keep) {
  let hangUp = () => {};
  return createMatch(
    listener,
    async (show) => {
      const line = (await bridge).open((message) => show(message.type === 'store_practice' ? { ...message, type: 'saved', body: keep(message.body) } : message));
      hangUp = line.hangUp;
      line.tell('practise', options);
      return line;
    },
    () => hangUp(),
  );
}

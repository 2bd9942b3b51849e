// Joins an online match in the engine to the browser's sockets and storage.

import { createWires, serverAddress } from '../network/wires.js';
import { prefs } from '../prefs.js';
import { failureOf } from './failure.js';
import { keepMatch } from './kept.js';
import { createMatch } from './match.js';
import { claimSlot, expectRelease } from './slots.js';

/** @import { Bridge, Message } from './bridge.js' */
/** @import { Listener, Search } from './types.js' */

/**
 * @param {Promise<Bridge>} connecting
 * @param {Search | null} search null to resume
 * @param {Listener} listener
 * @param {() => Promise<unknown>} withMaster
 */
export function startOnline(connecting, search, listener, withMaster) {
  let markReleased = () => {};
  /** @type {Promise<void>} */
  const released = new Promise((resolve) => (markReleased = resolve));

  /** @param {(message: Message) => void} show */
  async function start(show) {
    const bridge = await connecting;
    const slot = await claimSlot(search);
    const line = bridge.open(hear);
    const wires = createWires((id, type, body, bytes) => line.tell(type, body, bytes, id));
    let queue = Promise.resolve();
    let broken = false;
    let holding = true;
    /** @type {Message | undefined} */
    let echo;

    /**
     * Storage and sockets share one queue, so that nothing is sent before all that
     * led to it is durable. A peer that forgot a message could be taken for a cheat.
     * @param {() => void | Promise<void>} task
     */
    function inTurn(task) {
      queue = queue.then(() => (broken ? undefined : task())).catch(breakOff);
    }

    /** @param {() => Promise<boolean>} write */
    const store = (write) => inTurn(async () => show({ type: 'saved', id: 0, body: await write(), bytes: null }));

    function showEcho() {
      const held = echo;
      echo = undefined;
      if (held) show(held);
    }

    /**
     * The frame of the player's own move waits until that is sent, which drawing it would delay.
     * @param {Message} message
     */
    function showFrame(message) {
      showEcho();
      const { events, seat } = message.body.view;
      if (events.length !== 1 || events[0].kind !== 'acted' || events[0].seat !== seat) return show(message);
      echo = message;
      inTurn(() => void setTimeout(showEcho));
    }

    /** @param {unknown} error */
    function breakOff(error) {
      broken = true;
      wires.closeAll();
      line.tell('suspend');
      fail(failureOf(error, 'storage'));
    }

    function release() {
      holding = false;
      queue = queue.then(slot.release).then(markReleased);
    }

    /** @param {unknown} body */
    function fail(body) {
      release();
      expectRelease(released);
      show({ type: 'failure', id: 0, body, bytes: null });
    }

    /** @param {Message} message */
    function hear(message) {
      const { type, id, body, bytes } = message;
      // A tab that slept while its room was moved would take it back from the new one.
      if (type === 'open_socket' && holding) inTurn(slot.check);
      if (id) inTurn(() => wires.carryOut(message));
      else if (type === 'store_begin') store(() => slot.begin(body, bytes));
      else if (type === 'store_append') store(() => slot.append(bytes));
      else if (type === 'store_end') store(() => slot.end(body && { ...body, record: bytes }));
      else if (type === 'store_clocks') inTurn(() => slot.keepClocks(body));
      else if (type === 'store_keep') void keepMatch({ ...body, record: bytes });
      else if (type === 'frame') showFrame(message);
      else if (type === 'released') release();
      else if (type === 'failure') fail(body);
      else if (type === 'ended') {
        inTurn(wires.closeAll);
        line.hangUp();
      } else show(message);
    }

    const { key, saved, savedKey, clocks } = slot;
    const wanted = search && { ...search, rated: search.rated && slot.mayRate };
    line.tell('play', { server: serverAddress(), key, search: wanted, client: search?.client, saved, savedKey, clocks, relayOnly: prefs.relayOnly }, slot.record);
    return line;
  }

  return createMatch(
    listener,
    (show) => start(show).catch((error) => {
      markReleased();
      throw error;
    }),
    () => expectRelease(released),
    withMaster,
  );
}

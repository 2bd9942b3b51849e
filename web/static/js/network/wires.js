// Works the sockets and channels of one match, as internal/ui/engine/platform.go asks.

import { openSocket } from './socket.js';
import { openChannel } from './webrtc.js';

/** @import { Message } from '../game/bridge.js' */

/** @typedef {(type: string, text?: string, bytes?: Uint8Array) => void} Report */
/** @typedef {{max_unsent: number, max_message: number}} Limits */

/**
 * @typedef {object} Wire No method throws: what goes wrong is reported as a closing.
 * @property {(data: string | Uint8Array<ArrayBuffer>) => void} write
 * @property {() => void} close
 * @property {(sdp: string) => void} [acceptAnswer]
 * @property {(candidate: string) => void} [addCandidate]
 */

export const serverAddress = () => location.origin + location.pathname;

/** @param {(id: number, ...event: Parameters<Report>) => void} report */
export function createWires(report) {
  /** @type {Map<number, Wire>} */
  const wires = new Map();

  /**
   * @param {number} id
   * @param {(report: Report) => Wire} create
   * @param {string} closed the event for a wire that the browser lacks or forbids
   */
  function open(id, create, closed) {
    try {
      wires.set(id, create((...event) => wires.has(id) && report(id, ...event)));
    } catch {
      report(id, closed);
    }
  }

  /** @param {number} id */
  function close(id) {
    wires.get(id)?.close();
    wires.delete(id);
  }

  return {
    /** @param {Message} message */
    carryOut({ type, id, body, bytes }) {
      const wire = wires.get(id);
      if (type === 'write') wire?.write(bytes ?? body ?? new Uint8Array());
      else if (type === 'open_socket') open(id, (tell) => openSocket(body, tell), 'socket_closed');
      else if (type === 'open_channel') open(id, (tell) => openChannel(body, tell), 'channel_closed');
      else if (type === 'accept_answer') wire?.acceptAnswer?.(body);
      else if (type === 'add_candidate') wire?.addCandidate?.(body);
      else if (type === 'close') close(id);
    },
    closeAll: () => [...wires.keys()].forEach(close),
  };
}

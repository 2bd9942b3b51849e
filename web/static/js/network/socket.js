/** @import { Limits, Report, Wire } from './wires.js' */

/**
 * @param {Limits & {url: string}} options
 * @param {Report} report
 * @returns {Wire}
 */
export function openSocket(options, report) {
  const socket = new WebSocket(options.url);
  const fail = () => report('socket_closed');
  socket.onopen = () => report('socket_opened');
  socket.onclose = fail;
  socket.onmessage = ({ data }) => (typeof data === 'string' && data.length <= options.max_message ? report('socket_message', data) : fail());
  return {
    write(data) {
      if (socket.readyState !== WebSocket.OPEN) return; // its closing is reported after its last message
      if (socket.bufferedAmount > options.max_unsent) fail();
      else socket.send(data);
    },
    close: () => socket.close(),
  };
}

/** @import { Limits, Report, Wire } from './wires.js' */

/**
 * Makes a peer connection with one data channel. It answers the offer or, given none, offers.
 * @param {Limits & {offer: string, ice: RTCIceServer[], relay_only: boolean}} options
 * @param {Report} report
 * @returns {Wire}
 */
export function openChannel(options, report) {
  const connection = new RTCPeerConnection({ iceServers: options.ice, iceTransportPolicy: options.relay_only ? 'relay' : 'all' });
  const channel = connection.createDataChannel('highlow', { negotiated: true, id: 0 });
  channel.binaryType = 'arraybuffer';

  /** @type {Promise<void> | undefined} finding the path takes a moment, and no later event may overtake it */
  let opened;
  const reportPath = () => pathOf(connection).then((path) => report('channel_opened', path));
  const open = () => (opened ??= watchPath());
  const fail = () => void Promise.resolve(opened).then(() => report('channel_closed'));

  /** A browser may open on the relay, and find a direct pair a moment later. */
  function watchPath() {
    connection.sctp?.transport.iceTransport?.addEventListener('selectedcandidatepairchange', () => void (opened = open().then(reportPath)));
    return reportPath();
  }

  /** @param {string | ArrayBuffer} data */
  function receive(data) {
    if ((typeof data === 'string' ? data.length : data.byteLength) > options.max_message) fail();
    else if (typeof data === 'string') report('channel_text', data);
    else report('channel_bytes', '', new Uint8Array(data));
  }

  async function describe() {
    if (options.offer) await connection.setRemoteDescription({ type: 'offer', sdp: options.offer });
    const local = await (options.offer ? connection.createAnswer() : connection.createOffer());
    report('described', local.sdp); // ahead of the candidates, which the next call starts
    await connection.setLocalDescription(local);
  }

  channel.onopen = open;
  channel.onmessage = ({ data }) => open().then(() => receive(data));
  channel.onclose = fail;
  connection.ondatachannel = fail; // one is all that a peer may have
  connection.onicecandidate = ({ candidate }) => candidate?.candidate && report('candidate_found', candidate.candidate);
  // Before it opens, that may mean only that a relay refused the candidates so far.
  connection.onconnectionstatechange = () => opened && connection.connectionState === 'failed' && fail();
  describe().catch(fail);

  return {
    acceptAnswer: (sdp) => void connection.setRemoteDescription({ type: 'answer', sdp }).catch(fail),
    addCandidate: (candidate) => void connection.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(() => {}), // the others may do
    write(data) {
      try {
        if (channel.bufferedAmount > options.max_unsent) fail();
        else channel.send(/** @type {string} */ (data)); // no one overload takes both kinds
      } catch {
        fail();
      }
    },
    close: () => connection.close(),
  };
}

/** @param {RTCPeerConnection} connection */
async function pathOf(connection) {
  /** @type {Map<string, any>} */
  const stats = new Map();
  (await connection.getStats().catch(() => undefined))?.forEach((entry, id) => stats.set(id, entry));
  const entries = [...stats.values()];
  // Firefox marks the pair itself, and the others name it in the transport.
  const pair = stats.get(entries.find((entry) => entry.selectedCandidatePairId)?.selectedCandidatePairId) ?? entries.find((entry) => entry.selected);
  const relayed = [pair?.localCandidateId, pair?.remoteCandidateId].some((id) => stats.get(id)?.candidateType === 'relay');
  return relayed ? 'turn' : 'direct';
}

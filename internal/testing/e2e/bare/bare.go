// Package bare connects two pion peers with nothing of ours between them, as a
// yardstick for benchmarks.
package bare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/pion/webrtc/v4"
)

// A Peer is one end of an open data channel.
type Peer struct {
	*webrtc.PeerConnection
	Channel *webrtc.DataChannel
}

type signal struct {
	Description *webrtc.SessionDescription
	Candidate   *webrtc.ICECandidateInit
}

// Connect trickles signals over line, and returns once the channel is open at
// this end. It reads from line until that is closed.
func Connect(settings webrtc.SettingEngine, line io.ReadWriter, offers bool) (Peer, error) {
	conn, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return Peer{}, err
	}
	var writing sync.Mutex // keeps the candidates behind their description
	encoder := json.NewEncoder(line)
	describe := func(d webrtc.SessionDescription, err error) error {
		if err != nil {
			return err
		}
		writing.Lock()
		defer writing.Unlock()
		return cmp.Or(conn.SetLocalDescription(d), encoder.Encode(signal{Description: &d}))
	}
	conn.OnICECandidate(func(c *webrtc.ICECandidate) {
		writing.Lock()
		defer writing.Unlock()
		if c != nil {
			_ = encoder.Encode(signal{Candidate: new(c.ToJSON())}) // a late one is not needed
		}
	})
	opened, failed := make(chan *webrtc.DataChannel, 1), make(chan error, 1)
	await := func(channel *webrtc.DataChannel) { channel.OnOpen(func() { opened <- channel }) }
	conn.OnDataChannel(await)

	go func() {
		var err error
		for decoder := json.NewDecoder(line); err == nil; {
			var s signal
			if decoder.Decode(&s) != nil {
				return
			}
			if s.Candidate != nil {
				err = conn.AddICECandidate(*s.Candidate)
			} else if err = conn.SetRemoteDescription(*s.Description); err == nil && !offers {
				err = describe(conn.CreateAnswer(nil))
			}
		}
		failed <- err
	}()
	if offers {
		channel, err := conn.CreateDataChannel("bare", nil)
		if err != nil {
			return Peer{}, err
		}
		await(channel)
		if err := describe(conn.CreateOffer(nil)); err != nil {
			return Peer{}, err
		}
	}
	select {
	case channel := <-opened:
		return Peer{conn, channel}, nil
	case err := <-failed:
		return Peer{}, err
	case <-time.After(time.Minute):
		return Peer{}, fmt.Errorf("no channel after a minute: ICE is %v, and the connection %v", conn.ICEConnectionState(), conn.ConnectionState())
	}
}

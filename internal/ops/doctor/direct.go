package doctor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
)

var quiet = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}

// checkDirect opens a data channel between the seats, with the server passing
// on the descriptions. Both ends are here, so it says nothing of players' NATs.
func (e *exam) checkDirect(ctx context.Context) (string, error) {
	frame, arrived := sample(), make(chan struct{}, len(e.seats))
	var ends [2]*webrtc.PeerConnection
	for i := range ends {
		end, err := e.newEnd(frame, arrived)
		if err != nil {
			return "", err
		}
		defer func() { go func() { _ = end.Close() }() }() // the second close lingers
		ends[i] = end
	}
	offer, err := ends[0].CreateOffer(nil)
	if err == nil {
		err = e.describe(ctx, ends, 0, offer)
	}
	if err != nil {
		return "", err
	}
	answer, err := ends[1].CreateAnswer(nil)
	if err == nil {
		err = e.describe(ctx, ends, 1, answer)
	}
	if err != nil {
		return "", err
	}
	for range ends {
		select {
		case <-arrived:
		case <-ctx.Done():
			return "", hint.With(errors.New("the server passed on the signals, but no data channel opened on this machine"),
				"allow UDP in this machine's firewall or VPN; if it has no network, use --loopback")
		}
	}
	return carried + " over a data channel, with both ends on this machine", nil
}

// newEnd makes a peer that sends frame when it can, and reports getting the same.
func (e *exam) newEnd(frame []byte, arrived chan<- struct{}) (*webrtc.PeerConnection, error) {
	settings := webrtc.SettingEngine{LoggerFactory: quiet}
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	if e.Loopback {
		settings.SetIncludeLoopbackCandidate(true)
		settings.SetIPFilter(net.IP.IsLoopback)
		settings.SetRemoteIPFilter(net.IP.IsLoopback)
	}
	end, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return nil, err
	}
	channel, err := end.CreateDataChannel("doctor", &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))})
	if err != nil {
		return nil, errors.Join(err, end.Close())
	}
	channel.OnOpen(func() { _ = channel.Send(frame) }) // a failure shows as silence
	channel.OnMessage(func(m webrtc.DataChannelMessage) {
		if bytes.Equal(m.Data, frame) {
			arrived <- struct{}{}
		}
	})
	return end, nil
}

// describe takes one end's description, with its candidates, to the other.
func (e *exam) describe(ctx context.Context, ends [2]*webrtc.PeerConnection, from int, description webrtc.SessionDescription) error {
	gathered := webrtc.GatheringCompletePromise(ends[from])
	if err := ends[from].SetLocalDescription(description); err != nil {
		return err
	}
	select {
	case <-gathered:
	case <-ctx.Done():
	}
	data, err := json.Marshal(ends[from].LocalDescription())
	if err != nil {
		return err
	}
	heard, err := e.pass(ctx, from, link.Message{Type: link.TypeSignal, Data: data})
	if err != nil {
		return err
	}
	if err := json.Unmarshal(heard.Data, &description); err != nil {
		return err
	}
	return ends[1-from].SetRemoteDescription(description)
}

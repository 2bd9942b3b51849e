package signaling

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// Frames as a client sends them, with a mask of zeros.
const (
	emptyPongFrame = "\x8a\x80\x00\x00\x00\x00"
	pingFrame      = "\x81\x8f\x00\x00\x00\x00" + `{"type":"ping"}`
)

func TestPongsAreReadHoweverTheyArrive(t *testing.T) {
	for name, writes := range map[string][]string{
		"alone":            {emptyPongFrame, pingFrame},
		"before a message": {emptyPongFrame + emptyPongFrame + pingFrame},
		"after a message":  {pingFrame + emptyPongFrame},
		"in two parts":     {emptyPongFrame[:3], emptyPongFrame[3:], pingFrame},
		"with a payload":   {"\x8a\x81\x00\x00\x00\x00x", pingFrame},
		"inside a message": {"\x01\x81\x00\x00\x00\x00{", emptyPongFrame, "\x80\x8e\x00\x00\x00\x00" + `"type":"ping"}`},
	} {
		t.Run(name, func(t *testing.T) {
			withSite(t, Config{}, func(_ *testing.T, s *site) {
				v := s.visit("{'type':'join'}")
				v.expect(link.TypeWaiting)
				for _, bytes := range writes {
					_, _ = v.conn.NetConn().Write([]byte(bytes))
					synctest.Wait()
				}
				v.expect(link.TypePong)
				time.Sleep(3 * silenceTimeout) // with only pongs to keep it
				v.say("{'type':'ping'}")
				v.expect(link.TypePong)
			})
		})
	}
}

func TestEmptyPongsCountAgainstTheRate(t *testing.T) {
	withSite(t, Config{}, func(_ *testing.T, s *site) {
		v := s.visit("{'type':'join'}")
		v.expect(link.TypeWaiting)
		for range 2 * messageRate.Burst {
			_, _ = v.conn.NetConn().Write([]byte(emptyPongFrame)) // until it is dismissed
		}
		v.expectRefusal(link.CodeTooFast)
	})
}

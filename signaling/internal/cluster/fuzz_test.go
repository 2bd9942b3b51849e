package cluster

import (
	"bytes"
	"log/slog"
	"net/netip"
	"slices"
	"sync"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// A witness is a [Handler] that notes whose streams have carried something.
type witness struct {
	sync.Mutex
	senders []Node
}

func (w *witness) Receive(from Node, _ []byte) { w.senders = append(w.senders, from) }

func (w *witness) Changed(broken []Node) {
	w.senders = slices.DeleteFunc(w.senders, func(n Node) bool { return slices.Contains(broken, n) })
}

func (*witness) Online() int { return 0 }

// FuzzPackets gives a mesh what others could seal, and then cuts it off. A packet may cost
// only what it holds, whatever it claims, and a stream that was used must be said to break.
func FuzzPackets(f *testing.F) {
	const separator, maxAllocated = "\n--\n", 8 << 20
	relay := netip.MustParseAddrPort("192.0.2.1:49152")
	for _, packets := range [][]any{
		{packet{From: 7}, packet{From: 7, Token: 1, Echo: 1, Number: 1, Relays: []netip.Addr{relay.Addr()}}, packet{From: 7, Token: 1, Echo: 1, Number: 2, Message: []byte("note")}},
		{packet{From: 7, Token: 1, Echo: 1, Number: 1, Message: []byte("note")}, packet{From: 7, Token: 1, Echo: 1, Number: 3}, packet{From: 7, Token: 2, Echo: 2, Number: 1, Bye: true}},
		{relayed{"MATCH", relay, relay, []byte("data")}},
	} {
		var stream []byte
		for _, p := range packets {
			stream = append(append(stream, Encode(p)...), separator...)
		}
		f.Add(stream)
	}
	for _, claim := range []string{"\xa1r\xdd", "\xa1m\xc6", "\xa1d\xc6"} { // of 16 million relays, or bytes
		f.Add([]byte("\x81" + claim + "\x01\x00\x00\x00"))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		w := &witness{}
		m := New([]byte("secret"), w, slog.New(slog.DiscardHandler))
		m.Self, m.Relays.Deliver = 1, func(string, netip.AddrPort, netip.AddrPort, []byte) {}
		for data := range bytes.SplitSeq(stream[:min(len(stream), maxSealed)], []byte(separator)) {
			if _, opened := m.bus.unseal(everyone, data); opened {
				t.Errorf("%x passes for sealed", data)
			}
			allocated := rig.Allocated(func() {
				m.hear(data)
				m.Relays.hear(data)
			})
			if allocated > maxAllocated {
				t.Errorf("%x took %d bytes", data, allocated)
			}
		}
		if m.dropAll(); len(w.senders) > 0 || len(m.Relays.others) > 0 {
			t.Errorf("it keeps the streams of %v, and the relays %v", w.senders, m.Relays.others)
		}
	})
}

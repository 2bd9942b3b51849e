package cluster

import (
	"encoding/hex"
	"fmt"
	"log/slog"
	"net/netip"
	"reflect"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
)

func TestAnotherNodesPacketsAreRead(t *testing.T) {
	const path = "testdata/packets-v1.txt"
	b, relay := newBus([]byte("secret"), slog.New(slog.DiscardHandler)), netip.MustParseAddrPort("192.0.2.1:49152")
	sent := []struct {
		subject string
		value   any
	}{
		{everyone, &packet{From: 1}},
		{subjectOf(1000), &packet{From: 1, Token: 2, Echo: 3, Number: 4, Online: 5, Relays: []netip.Addr{relay.Addr()}, Bye: true, Message: []byte("note")}},
		{matchSubject("MATCH"), &relayed{Match: "MATCH", From: relay, To: netip.AddrPortFrom(relay.Addr(), 49153), Data: []byte("data")}},
	}
	if golden.Writable(path) {
		var lines strings.Builder
		for _, s := range sent {
			fmt.Fprintf(&lines, "%s %x\n", s.subject, b.seal(s.subject, Encode(s.value)))
		}
		golden.Check(t, path, lines.String())
	}
	words := strings.Fields(golden.Read(t, path))
	for i, s := range sent {
		sealed, _ := hex.DecodeString(words[2*i+1])
		data, _ := b.unseal(s.subject, sealed)
		if got := reflect.New(reflect.TypeOf(s.value).Elem()).Interface(); Decode(data, got) != nil || !reflect.DeepEqual(got, s.value) {
			t.Errorf("what was sent to %s is read at %s as %+v", words[2*i], s.subject, got)
		}
	}
}

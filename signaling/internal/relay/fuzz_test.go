package relay

import (
	"bytes"
	"net"
	"testing"
	"time"

	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"

	"github.com/logic-highlow/highlow/internal/client/link"
)

func FuzzUserName(f *testing.F) {
	now := time.Unix(1_800_000_000, 0)
	r := &Relay{config: Config{Now: func() time.Time { return now }}, key: deriveKey([]byte("secret")), counts: Stats{Refusals: map[string]uint64{}}}
	given, password := r.Credentials("M", 1)
	from := &net.UDPAddr{IP: net.IPv6loopback, Port: 9, Zone: "lo"}
	for _, seed := range []string{given, "+" + given, given + " 192.0.2.1:1", "1:M-1", ":", "9999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, username string) {
		name, key, ok := r.authenticate(&turn.RequestAttributes{Username: username, SrcAddr: from, Method: stun.MethodAllocate})
		if opens := ok && bytes.Equal(key, turn.GenerateAuthKey(username, link.Realm, password)); opens != (username == given) {
			t.Fatalf("the password of %q opens it: %v", given, opens)
		}
		u := parseUser(name)
		if ok && u.from != addrPort(from) {
			t.Fatalf("it counts against %s", u.from)
		}
		if username == given && (u.seat.match() != "M" || u.seat.number() != 1) {
			t.Fatalf("it has the seat %s", u.seat)
		}
	})
}

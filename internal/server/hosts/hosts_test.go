package hosts

import (
	"net/netip"
	"testing"
)

func TestWhichSignedHostsAreOurOwn(t *testing.T) {
	const outside, inside = "203.0.113.9", "192.168.1.9"
	for _, c := range []struct {
		public, signed, header, caller string
		want                           bool
	}{
		{"", "Cards.test", "cards.test:443", outside, true},
		{"", "evil.test", "cards.test", outside, false},
		{"", "cards.test:81", "cards.test:82", outside, false},
		{"https://カード.test/play", "xn--lck0cth.test", "inner:8080", outside, true},
		{"https://cards.test", "evil.test", "evil.test", outside, false}, // a challenge passed on
		{"https://cards.test", "192.168.1.2:8080", "192.168.1.2:8080", outside, false},
		{"https://cards.test", "192.168.1.2:8080", "192.168.1.2:8080", inside, true},
		{"https://cards.test", "localhost:8080", "localhost:8080", "::1", true},
	} {
		if got := Of(c.public, nil).Include(c.signed, c.header, netip.MustParseAddr(c.caller)); got != c.want {
			t.Errorf("%+v", c)
		}
	}
}

package signaling

import (
	"log/slog"
	"net/http"
	"testing"
)

func TestAnOriginIsComparedAsBrowsersSpellIt(t *testing.T) {
	for _, c := range []struct {
		public, host, origin string
		want                 bool
	}{
		{"", "cards.test:443", "https://cards.test", true},
		{"", "cards.test:80", "http://cards.test", true},
		{"", "cards.test:80", "https://cards.test", true}, // the port behind a balancer that ends TLS
		{"", "Cards.Test", "https://cards.test.", true},
		{"", "[2001:db8::1]:443", "https://[2001:db8::1]", true},
		{"https://カード.test/play", "inner", "https://xn--lck0cth.test", true},
		{"http://[2001:DB8:0::1]:8080", "inner", "http://[2001:db8::1]:8080", true},

		{"", "cards.test:8443", "https://cards.test", false},
		{"", "cards.test", "https://cards.test:8443", false},
		{"", "cards.test:443", "https://other.test", false},
		{"", "", "null", false},
		{"https://cards.test", "inner", "http://cards.test:443", false},
	} {
		check, err := originCheck(c.public, slog.New(slog.DiscardHandler))
		if err != nil {
			t.Fatal(err)
		}
		if got := check(&http.Request{Host: c.host, Header: http.Header{"Origin": {c.origin}}}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

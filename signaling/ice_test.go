package signaling

import (
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
)

func TestParseICEServer(t *testing.T) {
	for text, want := range map[string]ICEServer{
		"stun:example.org":                                {URL: "stun:example.org"},
		"TURN://aoi:p%3Fw:@d@[::1]:3478":                  {URL: "turn:[::1]:3478", Username: "aoi", Credential: "p?w:@d"},
		"turns:example.org:443?secret=a+b=&transport=tcp": {URL: "turns:example.org:443?transport=tcp", Secret: "a+b="},
	} {
		if got, err := ParseICEServer(text); got != want || err != nil {
			t.Errorf("%s: got %#v, %v", text, got, err)
		}
	}
	for _, text := range []string{
		"", "hunter2", "http://aoi:hunter2@example.org", "turn:example.org", "turn:hunter2@example.org", "turn:aoi:hunter2",
		"turn:aoi:hunter2%@example.org", "turn:aoi:hunter2@example.org:70000", "turn:aoi:hunter2@", "turn:aoi:hunter2@a b",
		"turn:example.org?secrte=hunter2", "turn:a:b@example.org?secret=hunter2", "stun:example.org?secret=hunter2",
		"stun:example.org?transport=tcp", "stuns:example.org",
	} {
		if _, err := ParseICEServer(text); err == nil || strings.Contains(err.Error()+hint.Of(err), "hunter2") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestTheRelayIsAdvertisedApartFromWhereItListens(t *testing.T) {
	for _, c := range []struct{ publicIP, publicURL, host, want string }{
		{"2001:db8::1", "https://example.org/play", "inner:8080", "[2001:db8::1]"},
		{"", "https://example.org:8443/play", "inner:8080", "example.org"},
		{"", "https://カード.test", "inner:8080", "xn--lck0cth.test"},
		{"", "", "192.168.1.5:8080", "192.168.1.5"},
		{"", "", "[fd00::5]", "[fd00::5]"},
	} {
		ip, _ := netip.ParseAddr(c.publicIP)
		s, err := New(Config{PublicURL: c.publicURL, Relay: &RelayConfig{Listen: "127.0.0.1:0", PublicIP: ip}})
		if err != nil {
			t.Fatal(err)
		}
		servers := s.node.ice.servers(hostOf(&http.Request{Host: c.host}), "M", 0)
		want := fmt.Sprintf("[stun:%[1]s:%[2]d] [turn:%[1]s:%[2]d?transport=udp turn:%[1]s:%[2]d?transport=tcp]", c.want, s.RelayAddr().Port())
		if got := fmt.Sprint(servers[0].URLs, servers[1].URLs); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		_ = s.Close()
	}
}

func TestBadRelaySettingsAreRefused(t *testing.T) {
	for want, config := range map[string]Config{
		"cannot listen": {Relay: &RelayConfig{Listen: "3478"}},
		"relay ports":   {Relay: &RelayConfig{Listen: "127.0.0.1:0", MinPort: 9, MaxPort: 8}},
		"public IP":     {Relay: &RelayConfig{Listen: "127.0.0.1:0", PublicIP: netip.IPv4Unspecified()}},
		"ICE server":    {ICEServers: []ICEServer{{URL: "turn:example.org"}}},
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCredentialsAreFreshOnResumeAndInALongMatch(t *testing.T) {
	withEither(t, Config{ICEServers: []ICEServer{{URL: "turn:example.org", Secret: "hunter2"}}}, func(t *testing.T, s deployment) {
		if testing.Short() && len(s.nodes) > 1 {
			t.Skip("takes 40 minutes of heartbeats")
		}
		seen := map[string]bool{}
		fresh := func(m link.Message) link.Message {
			if len(m.ICE) != 1 || seen[m.ICE[0].Credential] || strings.Contains(string(m.Encode()), "hunter2") {
				t.Fatalf("heard %s", m.Encode())
			}
			seen[m.ICE[0].Credential] = true
			return m
		}
		a, b := s.visit("{'type':'join'}"), s.visit("{'type':'join'}")
		a.expect(link.TypeWaiting)
		ticket := fresh(a.expect(link.TypePaired)).Ticket
		fresh(b.expect(link.TypePaired))
		for range 3 {
			time.Sleep(iceRenewal)
			fresh(a.expect(link.TypeICE))
			fresh(b.expect(link.TypeICE))
		}
		time.Sleep(time.Minute)
		a.say("{'type':'join','room':'K7QD'}")
		a.expect(link.TypeWaiting)
		fresh(s.visit(resumeWith(ticket)).expect(link.TypePaired))
		time.Sleep(iceRenewal)
		a.expectNothing()
	})
}

func TestPongCountsThePlayers(t *testing.T) {
	withEither(t, Config{}, func(t *testing.T, s deployment) {
		s.pair()
		shareCounts()
		if m := s.visit("{'type':'ping'}").expect(link.TypePong); m.Online != 2 {
			t.Errorf("heard %s", m.Encode())
		}
	})
}

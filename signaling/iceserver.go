package signaling

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/pion/stun/v4"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

// An ICEServer is an outside STUN or TURN server that players are told of. A
// TURN server needs either a Username and a Credential, or a Secret.
type ICEServer struct {
	// URL is such as "stun:example.org" or "turns:example.org:443?transport=tcp".
	URL string
	// Username and Credential are given to every player.
	Username, Credential string
	// Secret is coturn's static-auth-secret. Players get only credentials made from it.
	Secret string
}

// String returns the URL alone, so that no secret is printed by accident.
func (s ICEServer) String() string { return s.URL }

// ParseICEServer reads a server from one string, in one of these forms:
//
//	stun:HOST[:PORT]
//	turn:USER:PASSWORD@HOST[:PORT][?transport=udp|tcp]
//	turn:HOST[:PORT]?secret=SECRET[&transport=udp|tcp]
//
// The scheme "turns" is like "turn", over TLS. USER, PASSWORD and SECRET are
// percent-decoded. No error repeats any part of text.
func ParseICEServer(text string) (ICEServer, error) {
	var s ICEServer
	var malformed bool
	decode := func(part string) string {
		plain, err := url.PathUnescape(part) // which, unlike a query, keeps base64's "+"
		malformed = malformed || err != nil
		return plain
	}
	scheme, rest, _ := strings.Cut(strings.TrimSpace(text), ":")
	address, query, _ := strings.Cut(strings.TrimPrefix(rest, "//"), "?")
	if at := strings.LastIndex(address, "@"); at >= 0 {
		user, password, _ := strings.Cut(address[:at], ":")
		s.Username, s.Credential, address = decode(user), decode(password), address[at+1:]
	}
	s.URL = strings.ToLower(scheme) + ":" + address
	for option := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' }) {
		if secret, ok := strings.CutPrefix(option, "secret="); ok {
			s.Secret = decode(secret)
		} else if (option == "transport=udp" || option == "transport=tcp") && !strings.Contains(s.URL, "?") {
			s.URL += "?" + option
		} else {
			return ICEServer{}, badICEServer("takes only the options transport=udp, transport=tcp and secret=SECRET")
		}
	}
	if malformed {
		return ICEServer{}, badICEServer(`has a stray "%", which is written %25`)
	}
	if err := s.check(); err != nil {
		return ICEServer{}, err
	}
	return s, nil
}

// check matters because one bad entry stops a browser from using any of them.
func (s ICEServer) check() error {
	uri, err := stun.ParseURI(s.URL)
	if errors.Is(err, stun.ErrSchemeType) || err == nil && uri.Scheme == stun.SchemeTypeSTUNS {
		return badICEServer("must begin with stun:, turn: or turns:")
	}
	if err != nil || !validHost(uri.Host) || uri.Port < 1 || uri.Port > 65535 || !spelledPlainly(s.URL, uri) {
		return badICEServer("has no valid scheme, host and port")
	}
	fixed := s.Username != "" || s.Credential != ""
	switch {
	case uri.Scheme == stun.SchemeTypeSTUN:
		if fixed || s.Secret != "" {
			return badICEServer("takes no credentials for STUN")
		}
	case fixed && s.Secret != "":
		return badICEServer("takes a user and password or a secret, but not both")
	case s.Secret == "" && (s.Username == "" || s.Credential == ""):
		return badICEServer("needs a user and password, or a secret, for TURN")
	}
	return nil
}

// spelledPlainly refuses what pion overlooks, such as a fragment or a signed port.
func spelledPlainly(text string, uri *stun.URI) bool {
	_, address, _ := strings.Cut(text, ":")
	address, _, _ = strings.Cut(address, "?")
	port := strconv.Itoa(uri.Port)
	full := net.JoinHostPort(uri.Host, port)
	return !strings.Contains(text, "#") && (address == full || address+":"+port == full)
}

func badICEServer(problem string) error {
	return hint.With(fmt.Errorf("an ICE server %s", problem),
		"write stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT or turn:HOST:PORT?secret=SECRET")
}

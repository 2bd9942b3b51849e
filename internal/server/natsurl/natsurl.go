// Package natsurl checks the address of a NATS server, and speaks of it without
// its password.
package natsurl

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

// ErrConnect is in the chain of every [ConnectError].
var ErrConnect = errors.New("cannot connect to NATS")

// It quotes nothing, since a malformed URL may have its password anywhere.
var errMalformed = hint.With(errors.New("the NATS URL is malformed"),
	"write nats://HOST:PORT, or nats://USER:PASSWORD@HOST:PORT with the password percent-encoded")

// Hosts checks URLs with commas between them, and returns what may be shown.
func Hosts(urls string) (string, error) {
	var hosts []string
	for text := range strings.SplitSeq(urls, ",") {
		u, err := url.Parse(strings.TrimSpace(text))
		if err != nil || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) || u.Hostname() == "" ||
			len(u.Path) > 1 || strings.ContainsAny(text, "?#") {
			return "", errMalformed
		}
		hosts = append(hosts, u.Host)
	}
	return strings.Join(hosts, ", "), nil
}

// ConnectError explains why the servers at those hosts did not take us.
func ConnectError(hosts string, cause error) error {
	return hint.With(fmt.Errorf("%w at %s: %s", ErrConnect, hosts, strings.TrimPrefix(cause.Error(), "nats: ")),
		"check that nats-server runs there, and the URL's user and password")
}

//go:build !js

package link

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

var socketSchemes = map[string]string{"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}

// SocketURL returns the WebSocket address of the server whose page is at the
// given address, under whatever path. No scheme means http. It has no login.
func SocketURL(page string) (string, error) {
	page, _ = CutLogin(page)
	address := strings.TrimSpace(page)
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || socketSchemes[u.Scheme] == "" {
		return "", hint.With(fmt.Errorf("%.80q is not a server's address", page),
			"give the address of the game's page, such as http://localhost:8080")
	}
	if u.Hostname() == "" { // ":8080", as a server is told to listen
		u.Host = "localhost" + u.Host
	}
	socket := url.URL{Scheme: socketSchemes[u.Scheme], Host: u.Host, Path: socketBelow(u.Path)}
	return socket.String(), nil
}

// CutLogin takes any USER:PASSWORD@ out of an address, which may then be shown and stored.
func CutLogin(address string) (bare string, login *url.Userinfo) {
	rest := address
	if scheme, after, ok := strings.Cut(address, "://"); ok && !strings.Contains(scheme, "@") {
		rest = after
	}
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	at := strings.LastIndex(authority, "@")
	if _, err := url.Parse("//" + authority[at+1:]); err != nil || strings.HasSuffix(authority, ":") {
		at = strings.LastIndex(rest, "@") // that is no host, so a password has a "/", "?" or "#" in it
	}
	if at < 0 {
		return address, nil
	}
	user, password, _ := strings.Cut(strings.TrimSpace(rest[:at]), ":")
	return address[:len(address)-len(rest)] + rest[at+1:], url.UserPassword(unescaped(user), unescaped(password))
}

// unescaped takes a stray "%" for itself.
func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

package link

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

var socketSchemes = map[string]string{"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}

// SocketURL returns the WebSocket address of the server whose page is at the
// given address, under whatever path. No scheme means http.
func SocketURL(page string) (string, error) {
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
	mount := strings.TrimRight(u.Path, "/")
	mount = strings.TrimSuffix(mount, "/index.html")
	mount = strings.TrimSuffix(mount, SocketPath)
	socket := url.URL{Scheme: socketSchemes[u.Scheme], Host: u.Host, Path: mount + SocketPath}
	return socket.String(), nil
}

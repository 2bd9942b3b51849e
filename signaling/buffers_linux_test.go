package signaling

import (
	"net"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// Without a limit, a hundred sockets that are not read take all of a small machine's memory for TCP.
func TestTheKernelHoldsLittleForASocket(t *testing.T) {
	server, err := New(Config{})
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(server)
	defer site.Close()
	defer func() { _ = server.Close() }()
	conn, _, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(site.URL, "http")+link.SocketPath, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	_ = conn.WriteMessage(websocket.TextMessage, []byte(`{"type":"ping"}`))
	if _, _, err := conn.ReadMessage(); err != nil {
		t.Fatal(err)
	}
	server.mu.Lock()
	defer server.mu.Unlock()
	for c := range server.clients {
		raw, _ := c.conn.NetConn().(*net.TCPConn).SyscallConn()
		_ = raw.Control(func(fd uintptr) {
			for _, option := range []int{syscall.SO_SNDBUF, syscall.SO_RCVBUF} {
				if size, err := syscall.GetsockoptInt(int(fd), syscall.SOL_SOCKET, option); err != nil || size != 2*socketBufferBytes {
					t.Errorf("a buffer of %d bytes: %v", size, err)
				}
			}
		})
	}
}

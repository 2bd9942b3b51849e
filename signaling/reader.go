package signaling

import (
	"bufio"
	"net"
	"net/http"
)

// readBufferBytes is small, since most clients are idle. Gorilla adopts a
// hijacked buffer only if it has more than 256.
const readBufferBytes = 288

// A smallHijacker hands gorilla a read buffer that we can look into as well.
type smallHijacker struct {
	http.ResponseWriter
	in *bufio.Reader // once hijacked
}

func (h *smallHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err == nil && buffers.Reader.Buffered() == 0 { // or gorilla refuses the client
		h.in = bufio.NewReaderSize(conn, readBufferBytes)
		buffers.Reader = h.in
	}
	return conn, buffers, err
}

// skipEmptyPong takes the frame that answers our pings, if all of it is next in
// the buffer. RFC 6455 gives it two bytes and a mask of four.
func skipEmptyPong(in *bufio.Reader) bool {
	const finalPong, maskedEmpty, size = 0x8a, 0x80, 6
	frame, _ := in.Peek(min(in.Buffered(), size))
	if len(frame) < size || frame[0] != finalPong || frame[1] != maskedEmpty {
		return false
	}
	_, _ = in.Discard(size)
	return true
}

// limitBuffers looks for a TCP connection below TLS, or any wrapper that shows it as TLS does.
func limitBuffers(conn net.Conn) {
	switch c := conn.(type) {
	case *net.TCPConn:
		_, _ = c.SetReadBuffer(socketBufferBytes), c.SetWriteBuffer(socketBufferBytes) // it works without
	case interface{ NetConn() net.Conn }:
		limitBuffers(c.NetConn())
	}
}

package doctor

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
)

const keepOpen = "a proxy must keep a WebSocket open and unbuffered; if there is none, read the server's log"

// A seat is one of the two players that the doctor pretends to be.
type seat struct {
	conn *websocket.Conn
	ice  []link.ICEServer
	key  ed25519.PrivateKey // or nil
	host string
}

func (s *seat) say(ctx context.Context, m link.Message) error {
	deadline, _ := ctx.Deadline()
	_ = s.conn.SetWriteDeadline(deadline) // gorilla only notes it
	return hint.With(cause(s.conn.WriteMessage(websocket.TextMessage, m.Encode())), keepOpen)
}

// hear passes over messages of other types.
func (s *seat) hear(ctx context.Context, kind link.Type) (link.Message, error) {
	defer context.AfterFunc(ctx, func() { _ = s.conn.SetReadDeadline(time.Now()) })()
	for {
		var m link.Message
		switch err := s.conn.ReadJSON(&m); {
		case err != nil:
			return m, hint.With(fmt.Errorf("waiting for %q: %w", kind, cause(err)), keepOpen)
		case m.Type == kind:
			return m, nil
		case m.Type == link.TypeChallenge && s.key != nil:
			_ = s.say(ctx, link.Message{Type: link.TypeProof, Host: s.host, Proof: identity.Socket.Prove(s.key, m.Challenge, s.host)}) // the next read meets any fault
		case m.Code == link.CodeMembersOnly:
			return m, hint.With(verdict{Skipped, "the club admits only members"}, "add --as with the data directory of one")
		case m.Code == link.CodeServerFull:
			return m, hint.With(errors.New(m.Detail), "raise --max-clients")
		case m.Code == link.CodeAddressFull:
			return m, hint.With(errors.New(m.Detail), "raise --max-clients-per-address; behind a proxy, set --trusted-proxy")
		case m.Type == link.TypeError:
			return m, hint.With(fmt.Errorf("the server refuses: %s", m.Detail), "read the server's log")
		}
	}
}

// pass sends a message from one seat, and returns it as the other heard it.
func (e *exam) pass(ctx context.Context, from int, m link.Message) (link.Message, error) {
	if err := e.seats[from].say(ctx, m); err != nil {
		return m, err
	}
	return e.seats[1-from].hear(ctx, m.Type)
}

func (e *exam) hangUp() {
	for _, s := range e.seats {
		if s != nil {
			_ = s.conn.Close()
		}
	}
}

// checkSocket connects as a browser does. If only browsers are refused, it goes
// on as a program, so that one run finds every fault.
func (e *exam) checkSocket(ctx context.Context) (detail string, browserFault error) {
	page := e.page()
	route := e.route.With(http.Header{"Origin": {page.Scheme + "://" + page.Host}})
	for i := range e.seats {
		conn, final, err := route.Open(ctx, websocket.Dialer{})
		if errors.Is(err, socket.StatusError(http.StatusForbidden)) && browserFault == nil {
			browserFault = hint.With(errors.New("browsers are refused, because the Host that reaches the server is not the page's"),
				"add --public-url %s, or have the proxy pass on the Host header with its port", page)
			route = e.route
			conn, final, err = route.Open(ctx, websocket.Dialer{})
		}
		if err != nil {
			return "", explainHandshake(err)
		}
		if final.Socket() != route.Socket() {
			browserFault = hint.With(fmt.Errorf("the socket is redirected to %.200s, which browsers do not follow", final.Socket()), passAll)
		}
		conn.SetReadLimit(2 * link.MaxMessage)
		e.seats[i] = &seat{conn: conn, key: e.Key, host: page.Host}
	}
	return e.route.Socket() + " opens for browsers", browserFault
}

func explainHandshake(err error) error {
	switch status, _ := errors.AsType[socket.StatusError](err); status {
	case 0:
		if !errors.Is(err, socket.ErrProxy) {
			return hint.With(err, keepOpen)
		}
	case http.StatusOK, http.StatusBadRequest, http.StatusUpgradeRequired:
		return hint.With(err, "have the proxy speak HTTP/1.1 to the server, and pass on the Upgrade and Connection headers")
	}
	return forHost(err)
}

// checkPairing uses a private room, so that no real player meets the doctor.
func (e *exam) checkPairing(ctx context.Context) (string, error) {
	join := link.Message{Type: link.TypeJoin, Name: "Doctor", Bot: true, Room: link.NewRoomCode() + link.NewRoomCode()}
	if e.Key != nil {
		join.Key = e.Key.Public().(ed25519.PublicKey)
	}
	if err := e.seats[0].say(ctx, join); err != nil {
		return "", err
	}
	if _, err := e.seats[0].hear(ctx, link.TypeWaiting); err != nil {
		return "", err
	}
	_ = e.seats[1].say(ctx, join) // if it has been dismissed, the reason is waiting to be read
	for _, s := range slices.Backward(e.seats[:]) {
		paired, err := s.hear(ctx, link.TypePaired)
		if errors.Is(err, errNoAnswer) {
			err = hint.With(err, "send all players to one server or cluster, and let the proxy pass messages unbuffered")
		}
		if err != nil {
			return "", err
		}
		s.ice = paired.ICE
	}
	return "two players met in a private room", nil
}

func (e *exam) checkFallback(ctx context.Context) (string, error) {
	for from := range e.seats {
		frame := sample()
		heard, err := e.pass(ctx, from, link.Message{Type: link.TypeRelay, Pipe: 1, Frame: frame})
		if err != nil {
			return "", err
		}
		if !bytes.Equal(heard.Frame, frame) {
			return "", hint.With(errors.New("a frame arrived changed"), "stop the proxy from rewriting messages")
		}
	}
	return carried + " over the WebSocket", nil
}

var carried = fmt.Sprintf("%d bytes went each way", link.MaxFrame)

// sample is as large as anything in a match.
func sample() []byte {
	frame := make([]byte, link.MaxFrame)
	rand.Read(frame)
	return frame
}

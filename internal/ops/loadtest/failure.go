package loadtest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"syscall"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
)

// A Failure is all the times that one thing went wrong.
type Failure struct {
	Name   string `json:"name"`
	Count  int    `json:"count"`
	Detail string `json:"detail"` // of the first
	Hint   string `json:"hint"`
}

var (
	errGarbled = errors.New("the server sent something else than it should")
	errLeft    = errors.New("the other client of a pairing was cut off")
)

type refusalError struct {
	code   link.Code
	detail string
}

func (e refusalError) Error() string { return cmp.Or(e.detail, string(e.code)) }

const (
	liftLimits = "all of this load comes from one address: for the test, start the server with --no-rate-limit"
	readLogs   = "read the logs of the server, and of any proxy before it"
	checkPage  = `check the address with "highlow doctor --server URL"`
)

var refusalHints = map[link.Code]string{
	link.CodeAddressFull:  liftLimits,
	link.CodeTooFast:      liftLimits,
	link.CodeServerFull:   "raise the server's --max-clients",
	link.CodeShuttingDown: "the server was stopped during the test",
	link.CodeNoHello:      "this machine or the server is overloaded; lower --concurrency",
	link.CodeRoomFull:     "the server was slow to free a room; lower --concurrency",
}

// explain gives an error one of a few names, whatever the server has said.
func explain(err error) Failure {
	name, advice := classify(err)
	return Failure{Name: name, Count: 1, Detail: fmt.Sprintf("%.200s", err), Hint: advice}
}

func classify(err error) (name, advice string) {
	var code link.Code
	if refusal, ok := errors.AsType[refusalError](err); ok {
		code = refusal.code
	} else if refusal, ok := errors.AsType[link.Refusal](err); ok {
		code = refusal.Code
	}
	status, _ := errors.AsType[socket.StatusError](err)
	network, _ := errors.AsType[net.Error](err)
	operation, _ := errors.AsType[*net.OpError](err)
	_, closed := errors.AsType[*websocket.CloseError](err)
	switch {
	case refusalHints[code] != "":
		return string(code), refusalHints[code]
	case code != "":
		return "refused", readLogs
	case status == http.StatusServiceUnavailable, status == http.StatusTooManyRequests:
		return "unavailable", "the server is at --max-clients, or at a limit on one address, which --no-rate-limit lifts"
	case status != 0:
		return "http_error", checkPage
	case errors.Is(err, syscall.EMFILE), errors.Is(err, syscall.ENFILE):
		return "open_files", `this machine allows too few open files: raise "ulimit -n" above the number of clients`
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		return "no_ports", "this machine has no port left: widen net.ipv4.ip_local_port_range, or test from several machines"
	case network != nil && network.Timeout():
		return "timeout", "the server is overloaded or has run out of open files, or a firewall drops the connections"
	case operation != nil && operation.Op == "dial":
		return "unreachable", checkPage
	case operation != nil, closed, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "closed", readLogs
	case errors.Is(err, errGarbled):
		return "garbled", checkPage
	}
	return "other", cmp.Or(hint.Of(err), checkPage)
}

type failures struct {
	mu     sync.Mutex
	byName map[string]Failure
}

func (fs *failures) add(f Failure) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	if first, ok := fs.byName[f.Name]; ok {
		f = first
		f.Count++
	} else if fs.byName == nil {
		fs.byName = map[string]Failure{}
	}
	fs.byName[f.Name] = f
}

// list puts the commonest first, and is never nil.
func (fs *failures) list() []Failure {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	list := slices.AppendSeq([]Failure{}, maps.Values(fs.byName))
	slices.SortFunc(list, func(a, b Failure) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name)) })
	return list
}

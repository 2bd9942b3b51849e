package browser

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

type object = map[string]any

// A message is an answer or an event. DevTools and BiDi frame them alike.
type message struct {
	ID        int
	SessionID string
	Method    string
	Message   string
	Params    json.RawMessage
	Result    json.RawMessage
	Error     json.RawMessage
}

// An rpc matches a browser's answers to the calls that await them.
type rpc struct {
	write  func([]byte) error
	closed chan struct{}

	mu      sync.Mutex
	last    int
	waiting map[int]chan message
}

func newRPC(write func([]byte) error) *rpc {
	return &rpc{write: write, closed: make(chan struct{}), waiting: map[int]chan message{}}
}

// listen reads until the browser ends. onEvent must not wait for an answer.
func (r *rpc) listen(read func() ([]byte, error), onEvent func(message)) {
	defer close(r.closed)
	for {
		var m message
		if data, err := read(); err != nil || json.Unmarshal(data, &m) != nil {
			return
		}
		if m.Method != "" {
			onEvent(m)
			continue
		}
		r.mu.Lock()
		if answer := r.waiting[m.ID]; answer != nil {
			answer <- m
		}
		delete(r.waiting, m.ID)
		r.mu.Unlock()
	}
}

// send makes a call without waiting. If it cannot write, the browser has ended,
// which listen finds out.
func (r *rpc) send(session, method string, params object) <-chan message {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.last++
	request := object{"id": r.last, "method": method, "params": params}
	if session != "" {
		request["sessionId"] = session
	}
	answer := make(chan message, 1)
	r.waiting[r.last] = answer
	_ = r.write([]byte(literal(request)))
	return answer
}

// call decodes the answer into result, unless that is nil.
func (r *rpc) call(session, method string, params object, result any) error {
	select {
	case m := <-r.send(session, method, params):
		if m.Error != nil {
			return fmt.Errorf("%s: %s %s", method, m.Error, m.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	case <-r.closed:
		return errors.New("the browser has ended")
	case <-time.After(rig.Patience):
		return fmt.Errorf("no answer to %s", method)
	}
}

// literal spells a value in JSON, and so in JavaScript.
func literal(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

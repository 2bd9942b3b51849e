package browser

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"sync"
)

// A journal holds what a page and its workers asked for, and what went wrong.
type journal struct {
	mu       sync.Mutex
	hosts    []string // those that the test opened
	requests []string
	faults   []string
	excused  string // faults that hold this are expected
}

func (j *journal) allow(address string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if u, err := url.Parse(address); err == nil {
		j.hosts = append(j.hosts, u.Host)
	}
}

func (j *journal) request(address string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	u, err := url.Parse(address)
	if err == nil && u.Host == "" {
		return // data: and blob: stay in the browser
	}
	j.requests = append(j.requests, address)
	if err != nil || !slices.Contains(j.hosts, u.Host) {
		j.faults = append(j.faults, "a request to another host: "+address)
	}
}

func (j *journal) fault(m message) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.excused == "" || !bytes.Contains(m.Params, []byte(j.excused)) {
		j.faults = append(j.faults, fmt.Sprintf("%s %.1500s", m.Method, string(m.Params)))
	}
}

// Excuse lets errors that hold the text pass from now on.
func (j *journal) Excuse(text string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.excused = text
}

// Requests returns the address of each request and WebSocket so far, answered
// from the cache or not.
func (j *journal) Requests() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.requests)
}

// takeFaults returns the faults since the last call.
func (j *journal) takeFaults() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	faults := j.faults
	j.faults = nil
	return faults
}

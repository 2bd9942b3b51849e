package link

import "slices"

const (
	maxCandidates    = 48  // for one channel, each way
	maxCandidateSize = 512 // bytes
)

// candidates are the trickled candidates of one channel.
type candidates struct {
	pipe   uint32
	remote []string
	usable bool // the remote description is set
	shared int  // local ones sent
}

// begin turns to a pipe, keeping any candidates that came ahead of it.
func (c *candidates) begin(pipe uint32) {
	if c.pipe != pipe {
		*c = candidates{pipe: pipe}
	}
}

func (m *Machine) shareCandidate(candidate string) {
	if c := &m.pipe.candidates; m.pipe.hasChannel() && candidate != "" && c.shared < maxCandidates {
		c.shared++
		m.signal(signal{Type: signalCandidate, Pipe: m.pipe.id, Candidate: candidate})
	}
}

func (m *Machine) hearCandidate(s signal) {
	current := s.Pipe == m.pipe.id
	if current && !m.pipe.hasChannel() || !current && m.match.Seat == 0 {
		return // too late; only seat 1 can hear of a pipe before it exists
	}
	c := &m.pipe.candidates
	c.begin(s.Pipe)
	if s.Candidate == "" || len(s.Candidate) > maxCandidateSize ||
		len(c.remote) == maxCandidates || slices.Contains(c.remote, s.Candidate) {
		return
	}
	c.remote = append(c.remote, s.Candidate)
	if c.usable {
		m.emit(AddCandidate{s.Candidate})
	}
}

// releaseCandidates adds those that waited for the remote description.
func (m *Machine) releaseCandidates() {
	m.pipe.candidates.usable = true
	for _, candidate := range m.pipe.candidates.remote {
		m.emit(AddCandidate{candidate})
	}
}

package peer

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/logic-highlow/highlow/internal/protocol/reserve"
)

const clocksVersion = 1

// savedClocks are the JSON in [Saved.Clocks]. Spans are in nanoseconds.
type savedClocks struct {
	Version int       `json:"version"`
	Match   string    `json:"match"`
	Seen    time.Time `json:"seen"` // when the peer was last running
	clockState
}

// clockState is the part whose change is worth a write.
type clockState struct {
	Move          moveClock     `json:"move"`
	Absence       absence       `json:"absence"`
	OpponentUsed  time.Duration `json:"opponent_used,omitzero"`
	OpponentDelay time.Duration `json:"opponent_delay,omitzero"`
	Memo          string        `json:"memo,omitzero"`
}

// clocksToKeep returns nil if those last kept will do.
func (s *session) clocksToKeep() []byte {
	if s.ledger == nil || s.result != nil {
		return nil
	}
	a := s.absence
	state := clockState{
		Move: s.move, Absence: absence{Blind: a.Blind.Round(time.Second), Gone: a.Gone.Round(time.Second), Spent: a.Spent, Unsure: a.Unsure},
		OpponentUsed: s.opponent.Used, OpponentDelay: s.opponent.Delay.Truncate(time.Second), Memo: s.referee.memo,
	}
	if state == s.kept.clockState && between(s.kept.Seen, s.timing.now) < reserve.Heartbeat/2 {
		return nil
	}
	s.kept = savedClocks{clocksVersion, s.ledger.View().Match.String(), s.timing.now, state}
	data, _ := json.Marshal(s.kept) // it fails only for a year of five digits, and the clocks are then unknown
	return data
}

// restoreClocks counts the time since the peer last ran. Without clocks that it can
// read, it cannot tell how long that was.
func (s *session) restoreClocks(data []byte) {
	var kept savedClocks
	err := json.NewDecoder(bytes.NewReader(data)).Decode(&kept) // the end of longer ones may follow
	if err != nil || kept.Version != clocksVersion || s.ledger == nil || kept.Match != s.ledger.View().Match.String() {
		kept = savedClocks{Seen: s.timing.now}
		kept.Absence.Unsure = time.Unix(0, 0)
	}
	s.move, s.absence, s.referee.memo = kept.Move, kept.Absence, kept.Memo
	s.opponent.Used, s.opponent.Delay = kept.OpponentUsed, kept.OpponentDelay
	s.noteAbsence(between(kept.Seen, s.timing.now), true)
	s.tellOfTimeout()
	if s.ledger == nil {
		return
	}
	if s.move.End.After(s.in(reserve.ShowTime + s.ledger.View().Clock())) { // the computer's clock was set back
		s.move.Wait = 0
	}
	s.followOpponent()
	s.reprieve()
}

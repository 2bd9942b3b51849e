package game

// A Race is the standing of a Z match. All of it is public.
type Race struct {
	Asked int `json:"asked"` // questions that have a result
	// FirstRefusal is who has it on the question now open, even if they may not
	// answer. Between questions it is Nobody.
	FirstRefusal Seat     `json:"first_refusal"`
	Pushed       bool     `json:"pushed"` // the question now open
	Leader       Seat     `json:"leader"` // wins if the decks run out
	Players      [2]Racer `json:"players"`
}

// A Racer is where one seat stands in a [Race].
type Racer struct {
	Stage   int    `json:"stage"`   // 1 to WinningStage
	Correct int    `json:"correct"` // since the last reset
	Wrong   int    `json:"wrong"`
	Status  Status `json:"status"`
	Latest  int    `json:"latest"`   // the question of the last correct answer, or 0
	ClearAt int    `json:"clear_at"` // the correct answers that clear this stage
	OutAt   int    `json:"out_at"`   // the wrong ones that put the player out; 0 where each costs a rest
}

// A Status says whether a [Racer] may answer.
type Status string

// The statuses.
const (
	StatusPlaying Status = "playing"
	StatusResting Status = "resting" // for one question
	StatusOut     Status = "out"     // until the opponent clears, or is out too
	StatusWon     Status = "won"
)

// Stages returns each seat's stage in a Z match, and zeros in any other.
func (s *State) Stages() [2]int {
	if s.settings.Format != FormatZ {
		return [2]int{}
	}
	return [2]int{s.standing(0).Stage, s.standing(1).Stage}
}

func (s *State) raceView() *Race {
	r := &Race{Asked: s.race.shared.Asked(), FirstRefusal: Nobody, Leader: s.zLeader()}
	for seat := range Seat(2) {
		p := s.standing(seat)
		r.Players[seat] = Racer{p.Stage, p.Correct, p.Wrong, Status(p.Status.String()), p.Latest, p.Goal.Correct, p.Goal.Misses}
	}
	switch s.phase {
	case PhasePlay, PhaseItem, PhaseCall, PhaseThrough:
		r.FirstRefusal = s.firstRefusal()
		r.Pushed = s.turn != r.FirstRefusal && r.Players[r.FirstRefusal].Status == StatusPlaying
	default:
	}
	return r
}

package arena

import "github.com/logic-highlow/highlow/game"

// Counts are what happened in the matches played. A Z match counts as one set,
// opened by whoever had first refusal on question 1.
type Counts struct {
	Matches    int          `json:"matches"`
	AWins      int          `json:"a_wins"`
	BWins      int          `json:"b_wins"`
	OpenerWins int          `json:"opener_wins"` // sets
	Sets       int          `json:"sets"`
	Decks      int          `json:"decks"`
	Sweeps     int          `json:"sweeps"` // decks in which one player made all six calls
	Moves      int          `json:"moves"`  // ready checks aside
	Seconds    float64      `json:"seconds"`
	Items      []ItemCounts `json:"items"` // in the rules' order

	RaceCounts
}

// RaceCounts are kept in Z matches alone.
type RaceCounts struct {
	Questions int `json:"questions,omitzero"`
	Pushes    int `json:"pushes,omitzero"`
	Throughs  int `json:"throughs,omitzero"`
	Ranked    int `json:"ranked,omitzero"` // matches whose decks ran out
}

// ItemCounts are one item's record.
type ItemCounts struct {
	Item game.Item `json:"item"`
	// Offered counts the drafts in which it was offered, and so drafted by someone.
	Offered int `json:"offered"`
	Wins    int `json:"wins"` // of the set that followed, by whoever drafted it
	Used    int `json:"used"` // after those drafts, by either player
	// FirstChoices counts the first picks, or tops of a ranking, that could have
	// gone to it, and FirstPicks those that did.
	FirstChoices int `json:"first_choices"`
	FirstPicks   int `json:"first_picks"`
}

func newCounts() Counts {
	items := game.Items()
	c := Counts{Items: make([]ItemCounts, len(items))}
	for i, item := range items {
		c.Items[i].Item = item
	}
	return c
}

func (c *Counts) of(item game.Item) *ItemCounts { return &c.Items[item-1] }

func (c *Counts) add(more *Counts) {
	c.Matches += more.Matches
	c.AWins += more.AWins
	c.BWins += more.BWins
	c.OpenerWins += more.OpenerWins
	c.Sets += more.Sets
	c.Decks += more.Decks
	c.Sweeps += more.Sweeps
	c.Moves += more.Moves
	c.Questions += more.Questions
	c.Pushes += more.Pushes
	c.Throughs += more.Throughs
	c.Ranked += more.Ranked
	for i, m := range more.Items {
		item := &c.Items[i]
		item.Offered += m.Offered
		item.Wins += m.Wins
		item.Used += m.Used
		item.FirstChoices += m.FirstChoices
		item.FirstPicks += m.FirstPicks
	}
}

// A tally counts one match from its events.
type tally struct {
	counts  Counts
	seatOfA game.Seat

	opener  game.Seat
	offer   [6]game.Item
	drafted [2][]game.Item // in this set
	racing  bool
	chosen  bool // somebody has had a first choice in this draft
	ranked  bool
	calls   [2]int
}

func (t *tally) begin(seatOfA game.Seat) {
	t.counts, t.seatOfA = newCounts(), seatOfA
}

func (t *tally) count(events []game.Event) {
	c := &t.counts
	for i := range events {
		switch e := &events[i]; e.Kind {
		case game.EventSetBegan:
			t.beginSet(e.Seat)
		case game.EventRoundBegan:
			if t.racing = true; e.Number == 1 {
				t.beginSet(e.Seat)
			}
		case game.EventOffered:
			t.offer, t.chosen, t.ranked = e.Offer, false, false
		case game.EventClaimed, game.EventContested, game.EventFilled:
			t.draft(e)
		case game.EventDeckBegan:
			t.calls = [2]int{}
			c.Decks++
		case game.EventActed:
			t.act(e)
		case game.EventSetWon:
			t.endSet(e.Seat)
		case game.EventCorrect, game.EventWrong:
			c.Questions++
		case game.EventThrough:
			c.Questions++
			c.Throughs++
		case game.EventRanked:
			c.Ranked++
		case game.EventMatchWon:
			if t.racing {
				t.endSet(e.Seat)
			}
			if c.Matches++; e.Seat == t.seatOfA {
				c.AWins++
			} else {
				c.BWins++
			}
		default:
		}
	}
}

func (t *tally) beginSet(opener game.Seat) {
	t.opener, t.drafted = opener, [2][]game.Item{t.drafted[0][:0], t.drafted[1][:0]}
}

func (t *tally) draft(e *game.Event) {
	t.drafted[e.Seat] = append(t.drafted[e.Seat], e.Item)
	t.counts.of(e.Item).Offered++
	if !t.chosen {
		t.chooseFirst(e.Item)
	}
	if !t.ranked {
		t.counts.Moves++
	}
}

func (t *tally) chooseFirst(item game.Item) {
	t.chosen = true
	t.counts.of(item).FirstPicks++
	for _, offered := range t.offer {
		t.counts.of(offered).FirstChoices++
	}
}

func (t *tally) act(e *game.Event) {
	t.counts.Moves++
	switch e.Action.Kind {
	case game.Rank:
		t.ranked = true
		t.chooseFirst(e.Action.Ranking[0])
	case game.Use:
		t.counts.of(e.Action.Item).Used++
	case game.Push:
		t.counts.Pushes++
	case game.High, game.Low:
		if t.calls[e.Seat]++; t.calls[e.Seat] == game.DeckSize-1 {
			t.counts.Sweeps++
		}
	default:
	}
}

func (t *tally) endSet(winner game.Seat) {
	if t.counts.Sets++; winner == t.opener {
		t.counts.OpenerWins++
	}
	for _, item := range t.drafted[winner] {
		t.counts.of(item).Wins++
	}
}

package engine

import (
	"encoding/json"
	"errors"
	"strconv"

	"github.com/logic-highlow/highlow/internal/quiz"
	"github.com/logic-highlow/highlow/internal/quiz/sheet"
	"github.com/logic-highlow/highlow/internal/rules/z"
)

// The limits of the scoreboard page, which redraws everything at each question.
const (
	maxQuizPlayers   = 100
	maxQuizQuestions = 10_000
	maxQuizDoubts    = 5
)

// A quizOrder is a host's step. The engine keeps no board: the page sends the
// saved one each time, so a reload or a second window needs nothing more.
type quizOrder struct {
	Do       string `json:"do"`
	Saved    string `json:"saved"`
	Text     string `json:"text"`     // typed, pasted or imported
	Stages   string `json:"stages"`   // for a Text without its own; "" is the standard
	Encoding string `json:"encoding"` // of a file, if the host has named it
	quiz.Row
}

// A quizReply holds a refusal, or what the order asked for.
type quizReply struct {
	Board     *scoreboard   `json:"board,omitempty"`
	Refusal   *quiz.Refusal `json:"refusal,omitempty"`
	Encoding  string        `json:"encoding,omitempty"`
	Standings string        `json:"standings,omitempty"`
	Undone    *quiz.Row     `json:"undone,omitempty"`
	Doubts    []sheet.Doubt `json:"doubts,omitempty"`
}

// A scoreboard is all that the page draws.
type scoreboard struct {
	Saved    string          `json:"saved"`
	Stages   string          `json:"stages"`
	Ladder   z.Ladder        `json:"ladder"`
	Players  []quiz.Standing `json:"players"`
	Asked    int             `json:"asked"`
	Last     quiz.Row        `json:"last"`
	Reset    *quiz.Reset     `json:"reset"`
	Stalled  bool            `json:"stalled"`
	Finished bool            `json:"finished"`
	Silent   []string        `json:"silent"`
}

func answerScoreboard(page port, m Message) error {
	var order quizOrder
	if err := json.Unmarshal(m.JSON, &order); err != nil {
		return err
	}
	reply, err := order.carryOut(m.Bytes)
	if refusal, ok := errors.AsType[quiz.Refusal](err); ok {
		reply, err = quizReply{Refusal: &refusal}, nil
	}
	return page.reply(m, reply, err)
}

func (r *quizReply) doubt(d sheet.Doubt) {
	if len(r.Doubts) < maxQuizDoubts {
		r.Doubts = append(r.Doubts, d)
	}
}

func (o quizOrder) carryOut(file []byte) (reply quizReply, err error) {
	if o.Do == "encoding" {
		reply.Encoding = sheet.EncodingOf(string(file), o.Encoding, reply.doubt)
		return reply, nil
	}
	b, err := o.board(reply.doubt)
	if err != nil {
		return reply, err
	}
	switch {
	case o.Do == "standings":
		return quizReply{Standings: sheet.Standings(b)}, nil
	case o.Do == "undo" && b.Asked() > 0:
		reply.Undone = new(b.Row(b.Asked()))
		b.Undo()
	case o.Do == "add" && b.Finished():
		err = quiz.Refuse(quiz.Finished, "")
	case o.Do == "add":
		err = b.Add(o.Row)
	case o.Do == "seat":
		err = b.Seat(quiz.Player{Name: o.Player})
	case o.Do == "unseat":
		err = b.Unseat(o.Player)
	}
	if err == nil {
		reply.Board, err = scoreboardOf(b)
	}
	return reply, err
}

// board returns the saved board, or starts one from a log or a roster.
func (o quizOrder) board(warn sheet.Warn) (b *quiz.Board, err error) {
	if o.Do != "start" {
		return sheet.Load(o.Saved)
	}
	var ladder z.Ladder
	if o.Stages != "" {
		if ladder, err = z.ParseLadder(o.Stages); err != nil {
			return nil, quiz.Refuse(quiz.BadStages, err.Error())
		}
	}
	return sheet.ReadLogOrRoster(o.Text, ladder, warn)
}

func scoreboardOf(b *quiz.Board) (*scoreboard, error) {
	players := b.Standings()
	switch {
	case len(players) == 0:
		return nil, quiz.Refuse(quiz.NoPlayers, "")
	case len(players) > maxQuizPlayers:
		return nil, quiz.Refuse(quiz.ManyPlayers, strconv.Itoa(maxQuizPlayers))
	case b.Asked() > maxQuizQuestions:
		return nil, quiz.Refuse(quiz.ManyQuestions, strconv.Itoa(maxQuizQuestions))
	}
	s := &scoreboard{
		Saved: sheet.Save(b), Stages: b.Ladder().String(), Ladder: b.Ladder(),
		Players: players, Asked: b.Asked(), Reset: b.LastReset(), Stalled: b.Stalled(),
		Finished: b.Finished(), Silent: b.Silent(),
	}
	if s.Asked > 0 {
		s.Last = b.Row(s.Asked)
	}
	return s, nil
}

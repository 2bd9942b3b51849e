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
)

// A quizOrder is a host's step. The engine keeps no board: the page sends the
// saved one each time, so a reload or a second window needs nothing more.
type quizOrder struct {
	Do     string `json:"do"`
	Saved  string `json:"saved"`
	Text   string `json:"text"`   // typed, pasted or imported
	Stages string `json:"stages"` // "" is whatever Text says, or else the standard
	quiz.Row
}

// A quizReply holds one of its fields.
type quizReply struct {
	Board     *scoreboard   `json:"board,omitempty"`
	Refusal   *quiz.Refusal `json:"refusal,omitempty"`
	Encoding  string        `json:"encoding,omitempty"`
	Standings string        `json:"standings,omitempty"`
}

// A scoreboard is all that the page draws.
type scoreboard struct {
	Saved   string          `json:"saved"`
	Stages  string          `json:"stages"`
	Ladder  z.Ladder        `json:"ladder"`
	Players []quiz.Standing `json:"players"`
	Asked   int             `json:"asked"`
	Last    quiz.Row        `json:"last"`
	Reset   *quiz.Reset     `json:"reset"`
	Stalled bool            `json:"stalled"`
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

func (o quizOrder) carryOut(file []byte) (quizReply, error) {
	if o.Do == "encoding" {
		return quizReply{Encoding: sheet.EncodingOf(file)}, nil
	}
	b, err := o.board()
	if err != nil {
		return quizReply{}, err
	}
	switch o.Do {
	case "standings":
		return quizReply{Standings: sheet.Standings(b)}, nil
	case "undo":
		b.Undo()
	case "add":
		err = b.Add(o.Row)
	case "seat":
		err = b.Seat(quiz.Player{Name: o.Player})
	}
	if err != nil {
		return quizReply{}, err
	}
	shown, err := scoreboardOf(b)
	return quizReply{Board: shown}, err
}

// board returns the saved board, or starts one from a log or a roster.
func (o quizOrder) board() (b *quiz.Board, err error) {
	if o.Do != "start" {
		return sheet.Load(o.Saved)
	}
	var ladder z.Ladder
	if o.Stages != "" {
		if ladder, err = z.ParseLadder(o.Stages); err != nil {
			return nil, quiz.Refuse(quiz.BadStages, err.Error())
		}
	}
	return sheet.ReadLogOrRoster(o.Text, ladder)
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
	}
	if s.Asked > 0 {
		s.Last = b.Row(s.Asked)
	}
	return s, nil
}

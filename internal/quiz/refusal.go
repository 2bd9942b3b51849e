package quiz

import (
	"errors"
	"fmt"
	"strings"
)

// A Code is the cause of a [Refusal], by which the page words it.
type Code string

// The causes. The first three are spelled as the statuses are.
const (
	Resting       Code = "resting"
	Out           Code = "out"
	Won           Code = "won"
	UnknownPlayer Code = "unknown_player"
	UnknownResult Code = "unknown_result"
	NoResult      Code = "no_result"
	NoPlayer      Code = "no_player"
	NamedThrough  Code = "named_through"
	Answered      Code = "answered"
	Finished      Code = "finished"
	EmptyName     Code = "empty_name"
	RepeatedName  Code = "repeated_name"
	Control       Code = "control"
	Garbled       Code = "garbled"
	LongText      Code = "long_text"
	ManyPlayers   Code = "many_players"
	ManyQuestions Code = "many_questions"

	NoHeader  Code = "no_header"
	NoPlayers Code = "no_players"
	Malformed Code = "malformed"
	Numbering Code = "numbering"
	BadStages Code = "bad_stages"
	Workbook  Code = "workbook"
	Newer     Code = "newer"
)

// A Refusal says why a row, a player or a file cannot be scored.
type Refusal struct {
	Code    Code   `json:"code"`
	Subject string `json:"subject"` // the name, cell, limit or detail concerned
	Row     int    `json:"row"`     // as a spreadsheet counts; or 0
}

// Refuse returns a refusal without a row. It shortens a long subject.
func Refuse(code Code, subject string) error {
	return Refusal{Code: code, Subject: Shorten(subject)}
}

// Shorten cuts a text that a message quotes to the length of a name.
func Shorten(text string) string {
	if short := fmt.Sprintf("%.*s", MaxRunes, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

// InRow gives a refusal its row. Any other err, nil too, is returned as it is.
func InRow(row int, err error) error {
	if r, ok := errors.AsType[Refusal](err); ok {
		r.Row = row
		return r
	}
	return err
}

func (r Refusal) Error() string {
	cause := strings.Replace(r.Code.wording(), "%s", r.Subject, 1)
	if r.Row == 0 {
		return cause
	}
	return fmt.Sprintf("row %d: %s", r.Row, cause)
}

func (c Code) wording() string {
	for _, w := range wordings {
		if w.code == c {
			return w.text
		}
	}
	return "%s"
}

var wordings = []struct {
	code Code
	text string
}{
	{Resting, `"%s" is resting, and cannot answer`},
	{Out, `"%s" is out, and cannot answer`},
	{Won, `"%s" has won, and cannot answer`},
	{UnknownPlayer, `"%s" is not among the players`},
	{UnknownResult, `unknown result "%s"`},
	{NoResult, "the result is missing"},
	{NoPlayer, "an answer without a player"},
	{NamedThrough, `a through with a player, "%s"`},
	{Answered, `"%s" has answered, and cannot be removed`},
	{Finished, "the quiz is over"},
	{EmptyName, "a name is empty, or shows nothing"},
	{RepeatedName, `the name "%s" is repeated`},
	{Control, `"%s" holds a control character`},
	{Garbled, `"%s" holds bytes that are not text in the file's encoding`},
	{LongText, "a name or a note has more than %s characters"},
	{ManyPlayers, "more than %s players"},
	{ManyQuestions, "more than %s questions"},
	{NoHeader, `the header "player,result" is missing`},
	{NoPlayers, "there are no players"},
	{Malformed, "malformed %s"},
	{Numbering, "question %s should be here"},
	{Workbook, "this is a workbook or an archive, not text"},
	{Newer, "a newer highlow saved this scoreboard, in version %s"},
}

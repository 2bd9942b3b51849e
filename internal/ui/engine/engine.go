// Package engine is the Go half of the browser game: practice, online matches,
// watching and reviews. It reaches the page, its sockets and its storage only through
// [Message]s, so it also runs natively. web/static/js/game is the other half,
// and types.js there gives the shapes of the JSON.
package engine

import (
	"encoding/json"
	"errors"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/master"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/peer"
)

// MaxBytes is the most of a message's Bytes that the engine needs: enough to
// tell that a record is too long.
const MaxBytes = 1<<20 + 1

// A Message passes between the engine and the page.
type Message struct {
	Type  string
	Match int    // the match concerned, as the page numbers them; or 0
	ID    int    // the question, socket or channel concerned; or 0
	JSON  []byte // may be empty
	Bytes []byte // may be empty
}

// An Engine runs a page's matches.
type Engine struct {
	send    func(Message)
	matches map[int]match
	left    int                   // the match left last, which can still be reviewed
	retries [][]practice.Exercise // by review
}

// A match is practice, a drill, online or watched. No method blocks.
type match interface {
	// hear takes a message that only this kind of match knows.
	hear(m Message)
	Do(c peer.Command)
	leave(suspend bool)
	record() []byte
	judged() (judged, error)
}

// New returns an engine that passes its messages to send, which must not block
// and is called from several goroutines.
func New(send func(Message)) *Engine { return &Engine{send: send, matches: map[int]match{}} }

// Receive takes the page's next message. It never waits for the page, and is not
// safe for concurrent use.
func (e *Engine) Receive(m Message) {
	page := port{e.send, m.Match}
	var err error
	switch current := e.matches[m.Match]; {
	case m.Match == 0:
		err = e.answer(page, m)
	case current != nil:
		err = e.direct(current, page, m)
	default:
		err = e.begin(page, m)
	}
	if err != nil {
		page.post("failure", m.ID, failureOf(err), nil)
	}
}

// A question has the fields of all the small ones.
type question struct {
	Text      string `json:"text"`
	Seed      []byte `json:"seed"`
	Challenge string `json:"challenge"`
	Host      string `json:"host"`
}

// answer replies to a question that concerns no match.
func (e *Engine) answer(page port, m Message) error {
	var question question
	if err := json.Unmarshal(m.JSON, &question); err != nil {
		return err
	}
	switch m.Type {
	case "catalog":
		return page.reply(m, newCatalog(), nil)
	case "new_room_code":
		return page.reply(m, link.NewRoomCode(), nil)
	case "parse_invitation":
		code, err := roomOf(question.Text)
		return page.reply(m, code, err)
	case "identity", "recover", "prove":
		return answerIdentity(page, m, question)
	case "scoreboard":
		return answerScoreboard(page, m)
	case "values":
		return page.reply(m, true, master.Supply(m.Bytes))
	case "check_record", "score_record", "review_record":
		return e.answerRecord(page, m)
	case "progress":
		return answerProgress(page, m)
	}
	return errors.New("the engine knows no question " + m.Type)
}

func (e *Engine) begin(page port, m Message) error {
	var begun match
	var err error
	switch m.Type {
	case "practise":
		begun, err = startPractice(page, m.JSON)
	case "play":
		begun, err = startOnline(page, m.JSON, m.Bytes)
	case "watch":
		begun, err = startSpectator(page, m.JSON)
	case "drill":
		begun, err = e.startDrill(page, m.JSON)
	case "record", "review":
		err = errGone
	default:
		return nil // the last words of a forgotten match's sockets
	}
	if err == nil {
		e.matches[m.Match] = begun
	}
	return err
}

func (e *Engine) direct(current match, page port, m Message) error {
	switch m.Type {
	case "command":
		var c peer.Command
		if json.Unmarshal(m.JSON, &c) != nil {
			c = peer.Command{Kind: peer.CommandAct} // refused like any illegal action
		}
		current.Do(c)
	case "leave", "suspend":
		current.leave(m.Type == "suspend")
		switch current.(type) {
		case *drill, *spectator:
			delete(e.matches, m.Match)
		default:
			if e.left != m.Match {
				delete(e.matches, e.left)
				e.left = m.Match
			}
		}
	case "record":
		page.post("reply", m.ID, nil, current.record())
	case "review":
		j, err := current.judged()
		if err != nil {
			return err
		}
		r, err := e.review(j)
		return page.reply(m, r, err)
	default:
		current.hear(m)
	}
	return nil
}

// A port sends the messages of one match.
type port struct {
	send  func(Message)
	match int
}

func (p port) post(kind string, id int, body any, bytes []byte) {
	m := Message{Type: kind, Match: p.match, ID: id, Bytes: bytes}
	if body != nil {
		m.JSON = encode(body)
	}
	p.send(m)
}

// reply answers the question with body, unless there is an error to return.
func (p port) reply(question Message, body any, err error) error {
	if err == nil {
		p.post("reply", question.ID, body, nil)
	}
	return err
}

func encode(body any) []byte {
	text, err := json.Marshal(body)
	if err != nil {
		panic("engine: our own message has no JSON: " + err.Error())
	}
	return text
}

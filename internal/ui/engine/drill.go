package engine

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/peer"
)

// drillOptions name a review's lesson to retry, or else a puzzle.
type drillOptions struct {
	Review *int `json:"review"`
	Lesson int  `json:"lesson"`

	Name   string      `json:"name"`
	Seed   string      `json:"seed"` // "" for the day's
	Format game.Format `json:"format"`
}

// A drill is exercises on show in the page, which takes them for a match.
type drill struct {
	drill *practice.Drill
	page  port
}

var errGone = errors.New("the match is gone")

func (e *Engine) startDrill(page port, request []byte) (*drill, error) {
	var o drillOptions
	d, err := &drill{page: page}, json.Unmarshal(request, &o)
	switch {
	case err != nil:
	case o.Review == nil:
		d.drill, err = practice.Puzzles(names.Clean(o.Name, link.Anonymous), practice.PuzzleSeed(o.Seed, time.Now()), o.Format)
	case *o.Review < 0 || *o.Review >= len(e.retries):
		err = errGone
	default:
		d.drill, err = practice.Retry(e.retries[*o.Review], o.Lesson)
	}
	if err == nil {
		d.show()
	}
	return d, err
}

func (d *drill) show() { d.page.post("frame", 0, localFrame(d.drill.Frame()), nil) }

func (d *drill) Do(c peer.Command) {
	if err := d.drill.Do(c); err != nil {
		d.page.post("failure", 0, failureOf(err), nil)
	}
	d.show()
}

func (d *drill) hear(Message) {}

func (d *drill) leave(bool) {}

func (d *drill) record() []byte { return nil }

func (d *drill) judged() (judged, error) { return judged{}, errGone }

package peer

import "testing"

type movingPipe struct {
	fakePipe
	path Path
}

func (p *movingPipe) Path() Path { return p.path }

func TestThePathShownFollowsThePipe(t *testing.T) {
	d, pipe := newDuel(t, 1, oneSet), &movingPipe{path: TURN}
	d.tellBoth(ConnEvent{Kind: PipeOpened, Pipe: pipe})
	d.deliverAll()
	before := d.sides[0].latest().Path

	pipe.path = Direct
	if err := d.try(1, Command{Kind: CommandEmote, Emote: Emotes()[0]}); err != nil {
		t.Fatal(err)
	}
	d.deliverAll()
	if after := d.sides[0].latest().Path; before != TURN || after != Direct {
		t.Errorf("the player saw %q, then %q", before, after)
	}
}

package peer

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

const conversationHead = `# One set between two peers, with an emote, a restart and an offer of a rematch.
# A line is a seat, a verb and what goes with it. Bytes are in hex.
#
#   begins NAME KEY SECRET  with this Ed25519 seed and this secret for the match
#   opens CHALLENGE         a new pipe; frames that were not yet sent are lost
#   restarts                from its saved match
#   does COMMAND            what its player chose
#   sends TYPE FRAME        its next frame, which the other seat receives at once
`

// A conversation is a duel that takes all its inputs from lines of text.
type conversation struct {
	*duel
	challenges *bytes.Buffer
	lines      strings.Builder
}

func newConversation(t *testing.T) *conversation {
	challenges := new(bytes.Buffer)
	return &conversation{duel: &duel{t: t, now: time.Unix(1e9, 0), bytes: challenges}, challenges: challenges}
}

// Today's peers must answer each recorded frame with the very bytes of the next.
func TestRecordedConversationReplays(t *testing.T) {
	t.Parallel()
	const path = "testdata/conversation-v1.txt"
	if golden.Writable(path) {
		golden.Check(t, path, recordConversation(t))
	}
	c := newConversation(t)
	for line := range strings.Lines(golden.Read(t, path)) {
		if !strings.HasPrefix(line, "#") {
			c.follow("%s", strings.TrimSpace(line))
		}
	}
	if unsent := len(c.sides[0].outbox) + len(c.sides[1].outbox); unsent > 0 || c.agreed().Reason != ReasonPlayed {
		t.Errorf("it ends as %s, with %d frames unsent", c.agreed().Reason, unsent)
	}
}

func (c *conversation) follow(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	c.lines.WriteString(line + "\n")
	words := strings.Fields(line)
	seat := game.Seat(line[0] - '0')
	unhex := func(word int) []byte {
		data, err := hex.DecodeString(words[word])
		if err != nil {
			c.t.Fatalf("%s: %v", line, err)
		}
		return data
	}
	switch s := c.sides[seat]; words[1] {
	case "begins":
		c.sides[seat] = &side{
			key:   ed25519.NewKeyFromSeed(unhex(3)),
			saved: Saved{Version: 1, Name: words[2], Secret: unhex(4), Pairing: Pairing{Seat: seat, Settings: oneSet}},
		}
		c.restart(seat)
	case "restarts":
		c.restart(seat)
	case "opens":
		c.challenges.Write(unhex(2))
		s.outbox = nil
		c.tell(seat, ConnEvent{Kind: PipeOpened, Pipe: fakePipe{}})
	case "does":
		var command Command
		if err := json.Unmarshal([]byte(words[2]), &command); err != nil {
			c.t.Fatalf("%s: %v", line, err)
		}
		c.do(seat, command)
	case "sends":
		if len(s.outbox) == 0 || !bytes.Equal(s.outbox[0], unhex(3)) {
			c.t.Fatalf("recorded: %s\nnow: %x", line, s.outbox)
		}
		c.deliver(seat)
	default:
		c.t.Fatalf("%s: no such verb", line)
	}
}

func recordConversation(t *testing.T) string {
	c, dice := newConversation(t), newDuel(t, 1, oneSet)
	does := func(seat int, command Command) {
		text, _ := json.Marshal(command)
		c.follow("%d does %s", seat, text)
	}
	sendAll := func() {
		for seat := 0; len(c.sides[0].outbox)+len(c.sides[1].outbox) > 0; seat = 1 - seat {
			if outbox := c.sides[seat].outbox; len(outbox) > 0 {
				frame, _ := wire.Parse(outbox[0])
				c.follow("%d sends %s %x", seat, frame.Type, outbox[0])
			}
		}
	}
	connect := func() {
		c.follow("0 opens %x", dice.random(32))
		c.follow("1 opens %x", dice.random(32))
	}
	c.follow("0 begins Aoi %x %x", dice.random(32), dice.random(32))
	c.follow("1 begins 蓮 %x %x", dice.random(32), dice.random(32))
	connect()
	sendAll()
	does(0, Command{Kind: CommandEmote, Emote: Emotes()[0]})
	for move := 0; c.sides[0].latest().Result == nil; move++ {
		if legal := c.sides[move%2].latest().View.Legal; len(legal) > 0 {
			does(move%2, Command{Kind: CommandAct, Action: legal[dice.rng.IntN(len(legal))]})
			if move/2 == 5 {
				c.follow("%d restarts", move%2)
				connect()
			}
		}
		sendAll()
	}
	does(1, Command{Kind: CommandRematch})
	sendAll()
	return conversationHead + c.lines.String()
}

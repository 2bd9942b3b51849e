package signaling

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// hooked is the server that testdata/hooks-v1.txt describes.
func hooked(t *testing.T, offered func(Offer)) Config {
	return Config{
		Secret: []byte(strings.TrimSpace(golden.Read(t, "../internal/client/datadir/testdata/secret.v1"))), ProveKeys: true, OnOffer: offered,
		Admit: func(p Player) error {
			if p.Key != nil && !p.Resumes && p.Invitation != "WELCOME" {
				return errors.New("members only")
			}
			return nil
		},
		OnPair: func(pair Pair) (word string) {
			for _, p := range pair.Players {
				word += fmt.Sprintf("(key %.4x, rated %t, insist %t, spectators %t)", []byte(p.Key), p.Rated, p.Insists, p.Spectators)
			}
			return word
		},
		Service: &Service{
			Watch: func(a *Audience) { _ = a.Send([]byte(`"so far"`)) },
			Hear: func(s *Seat, data json.RawMessage) {
				if string(data) == `"forget"` {
					s.Renew()
				} else {
					_ = s.Send(data)
				}
			},
		},
	}
}

func TestRecordedConversationWithHooksReplays(t *testing.T) {
	const path = "testdata/hooks-v1.txt"
	c := conversation{script: golden.Read(t, path), visitors: map[string]*visitor{}, aliases: map[string]string{}, counts: map[string]int{}}
	key, challenges := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), regexp.MustCompile(`"challenge":"(.+?)"`)
	withSite(t, hooked(t, func(o Offer) { c.aliases[o.Room] = "offer-1" }), func(t *testing.T, s *site) {
		c.site = s
		for line := range strings.Lines(c.script) {
			c.follow(line)
			for i, found := range challenges.FindAllStringSubmatch(c.transcript.String(), -1) {
				proof := base64.StdEncoding.EncodeToString(identity.Socket.Prove(key, found[1], ownHost))
				c.aliases[found[1]], c.aliases[proof] = fmt.Sprint("challenge-", i+1), fmt.Sprint("proof-", i+1)
			}
		}
		said := regexp.MustCompile(`"message":".*?"`).ReplaceAllString(c.transcript.String(), `"message":"…"`) // is not promised
		for value, alias := range c.aliases {
			said = strings.ReplaceAll(said, value, alias)
		}
		golden.Check(t, path, said)
	})
}

// The first release's binary shares a cluster in another test, but knows only the first seven kinds.
func TestAnotherNodesNotesAreRead(t *testing.T) {
	const path = "testdata/notes-v1.txt"
	notes := map[string]note{
		"hello":   {Kind: noteHello, Place: 7, Text: []byte(`{"type":"join"}`), Since: 1e18, Address: []byte{192, 0, 2, 1}, Again: true, Offer: "K7QD"},
		"signal":  {Kind: noteSignal},
		"relay":   {Kind: noteRelay},
		"leave":   {Kind: noteLeave},
		"message": {Kind: noteMessage, Text: []byte(`{"type":"left"}`)},
		"refusal": {Kind: noteRefusal, Code: link.CodeRoomFull},
		"gone":    {Kind: noteGone},
		"service": {Kind: noteService},
		"release": {Kind: noteRelease},
		"watch":   {Kind: noteWatch},
		"unwatch": {Kind: noteUnwatch},
		"feed":    {Kind: noteFeed},
	}
	if golden.Writable(path) {
		var lines []string
		for name, m := range notes {
			lines = append(lines, fmt.Sprintf("%s %x\n", name, m.encode()))
		}
		slices.Sort(lines)
		golden.Check(t, path, strings.Join(lines, ""))
	}
	for line := range strings.Lines(golden.Read(t, path)) {
		name, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		data, _ := hex.DecodeString(text)
		got, ok := decodeNote(data)
		if got.request, got.message = nil, nil; !ok || !reflect.DeepEqual(got, notes[name]) {
			t.Errorf("%s is read as %+v", name, got)
		}
	}
	if got := shardOfQueue(`{"sets":1}`); string(got[:]) != "VT" {
		t.Errorf("a queue has moved to the shard %s", got)
	}
}

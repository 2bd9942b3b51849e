package signaling

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// A conversation plays the clients' lines of a script, and writes the server's.
type conversation struct {
	*site
	script     string
	visitors   map[string]*visitor
	aliases    map[string]string // of random values
	counts     map[string]int    // of aliases, by kind
	transcript strings.Builder
}

func TestRecordedConversationReplays(t *testing.T) {
	const path = "testdata/conversation-v1.txt"
	config := Config{
		Secret:     []byte(strings.TrimSpace(golden.Read(t, "../internal/client/datadir/testdata/secret.v1"))),
		ICEServers: []ICEServer{{URL: "turn:example.org", Username: "user", Credential: "password"}},
	}
	withSite(t, config, func(t *testing.T, s *site) {
		c := conversation{site: s, script: golden.Read(t, path), visitors: map[string]*visitor{}, aliases: map[string]string{}, counts: map[string]int{}}
		for line := range strings.Lines(c.script) {
			c.follow(line)
		}
		golden.Check(t, path, c.transcript.String())
	})
}

func (c *conversation) follow(line string) {
	name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	if strings.HasPrefix(rest, "< ") {
		return
	}
	c.transcript.WriteString(line)
	if message, ok := strings.CutPrefix(rest, "> "); ok {
		if c.visitors[name] == nil {
			c.visitors[name] = c.visit()
		}
		for value, alias := range c.aliases {
			message = strings.ReplaceAll(message, `"`+alias+`"`, `"`+value+`"`)
		}
		c.visitors[name].say(message)
	} else if rest == "hangs up" {
		c.visitors[name].hangUp()
	}
	for _, name := range slices.Sorted(maps.Keys(c.visitors)) {
		c.listen(name)
	}
}

func (c *conversation) listen(name string) {
	for {
		select {
		case text, open := <-c.visitors[name].heard:
			if !open {
				fmt.Fprintln(&c.transcript, name, "< closed")
				delete(c.visitors, name)
				return
			}
			fmt.Fprintln(&c.transcript, name, "<", c.mask(text))
		default:
			return
		}
	}
}

func (c *conversation) mask(text []byte) string {
	m, _ := link.Decode(text)
	masked := string(text)
	if m.Type != link.TypePaired || strings.Contains(c.script, m.Ticket) {
		return masked
	}
	for kind, value := range map[string]string{"match": m.Match, "ticket": m.Ticket} {
		if c.aliases[value] == "" {
			c.counts[kind]++
			c.aliases[value] = fmt.Sprint(kind, "-", c.counts[kind])
		}
		masked = strings.Replace(masked, value, c.aliases[value], 1)
	}
	return masked
}

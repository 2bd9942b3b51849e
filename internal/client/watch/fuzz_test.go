package watch

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
)

// Without a key, a server can show a spectator only a part of the true match. Each line is
// a message, in which $ stands for what is signed.
func FuzzSpectator(f *testing.F) {
	whole := forfeited(f)
	truth := begun(whole.Frames).give(f, whole.Frames...).Steps
	quoted := func(v any) string { return string(must(json.Marshal(v))) }
	words := []string{"$MATCH", quoted(whole.Match), "$PAIRING", quoted(whole.Pairing), "$RULING", quoted(whole.Ruling), "$ALL", quoted(whole.Frames)}
	for i, frame := range whole.Frames[:min(len(whole.Frames), 10)] {
		words = append(words, fmt.Sprint("$", i), quoted(frame))
	}
	signed := strings.NewReplacer(words...)
	const service = `{"type":"service","data":{"match":$MATCH,`
	f.Add(service + `"pairing":$PAIRING,"frames":$ALL,"ruling":$RULING,"names":["Aoi\u001b",""]}}`)
	f.Add(service + `"pairing":$PAIRING,"frames":[$0,$1,$2],"more":true}}` + "\n" + service + `"frames":[$2,$3,$4,$5],"away":[true,false]}}` + "\n" + service + `"next":$MATCH}}`)
	f.Add(`{"type":"service","data":{"next":"` + strings.Repeat("3f9a", 16) + `"}}` + "\n" + `{"type":"error","code":"no_match","message":"\u001b[2J"}`)
	f.Fuzz(func(t *testing.T, lines string) {
		s, _, err := follow(t, Config{Match: whole.Match}, func(l *line) {
			for text := range strings.Lines(signed.Replace(lines)) {
				l.report(link.SocketMessage{Text: []byte(text)})
			}
			falling(l)
		}, refusing)
		if err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("the error is %q", err)
		}
		for _, u := range s.updates {
			if !slices.EqualFunc(u.Steps, truth[:min(len(u.Steps), len(truth))], func(a, b Step) bool { return a.StateHash == b.StateHash }) {
				t.Errorf("its %d steps are not the match's", len(u.Steps))
			}
			if r := u.Result; r != nil && (r.Winner != 0 || r.Proven) {
				t.Errorf("the result is %+v", r)
			}
			for _, p := range u.Players {
				if p.Name != names.Clean(p.Name, "?") {
					t.Errorf("a player is called %q", p.Name)
				}
			}
		}
	})
}

func FuzzLink(f *testing.F) {
	id := strings.Repeat("3F9a", 16)
	for _, seed := range []string{id, "https://a.example/hl/?from=chat#/watch/" + id + "。見て", "aoi:secret@a.example/#/club/match/" + id} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		match, page, err := ParseLink(text)
		if err != nil {
			return
		}
		if again, _, err := ParseLink(page + "#/watch/" + match); err != nil || again != match || !link.IsWatchName(match) {
			t.Errorf("%q gives %q, and then %q, %v", text, match, again, err)
		}
	})
}

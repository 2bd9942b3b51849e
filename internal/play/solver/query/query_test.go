package query

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// The last card decides the set: three of the four face-down cards are above 4.
const lastCall = `{"deck":3,"seen":[1,2,5,6,7,4],"pot":0,"score":5,"opponent_score":5,"opened_set":true,"opened_deck":true}`

const lastCallValues = `{"win":0.75,"high":0.75,"low":0.25}` + "\n"

func TestFormsOfOnePosition(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(lastCall + "\r\n")
	for name, input := range map[string]string{
		"bare":        lastCall,
		"wrapped":     `{"position": ` + lastCall + `, "note": "mine"}`,
		"blank lines": "\n \r\n" + lastCall + "\r\n\r\n",
		"marked":      "\ufeff" + lastCall,
		"UTF-16":      utf16,
	} {
		var out bytes.Buffer
		if err := AnswerLines(strings.NewReader(input), &out); err != nil || out.String() != lastCallValues {
			t.Errorf("%s: %q, %v", name, out.String(), err)
		}
	}
}

func TestRefusalsNameTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct{ old, edit, want string }{
		{`"deck":3`, `"deck":4`, "decks 1 to 3"},
		{`"deck":3`, `"deck":"3"`, "deck cannot be string"},
		{`"deck":3`, `"deck":1`, "10 points cannot come from 5 calls"},
		{`"pot":0,`, ``, `no "pot"`},
		{`"pot":0`, `"pot":6`, "a pot of 6"},
		{`"pot":0`, `"pot":-1`, "negative"},
		{`"score":5`, `"score":11`, "the set is over"},
		{`"score":5`, `"score":9223372036854775807`, "the set is over"},
		{`7,4]`, `7,4,9]`, "not 7"},
		{`7,4]`, `7,7]`, "seen twice"},
		{`7,4]`, `7,260]`, "no card 260"},
		{`[1,2,5,6,7,4],"pot":0,"score":5`, `[4],"pot":0,"score":6`, "whoever is behind"},
		{`{`, `[`, "not a JSON object"},
		{`{`, strings.Repeat(" ", maxLine), "longer than"},
	} {
		var out bytes.Buffer
		err := AnswerLines(strings.NewReader(lastCall+"\n\n"+strings.Replace(lastCall, c.old, c.edit, 1)), &out)
		if text := fmt.Sprint(err); !strings.HasPrefix(text, "line 3: ") || !strings.Contains(text, c.want) || out.String() != lastCallValues {
			t.Errorf("%.30s: %v, after %q", c.edit, err, out.String())
		}
	}
}

func TestItAnswersBeforeItWaits(t *testing.T) {
	questions, ask := io.Pipe()
	hear, answers := io.Pipe()
	go func() { answers.CloseWithError(AnswerLines(questions, answers)) }()
	go func() { _, _ = io.WriteString(ask, lastCall+"\n") }()
	if line, err := bufio.NewReader(hear).ReadString('\n'); line != lastCallValues {
		t.Errorf("%q, %v", line, err)
	}
	_ = ask.Close()
}

// Whatever is accepted can be solved.
func FuzzParse(f *testing.F) {
	f.Add([]byte(lastCall))
	f.Add([]byte(`{"position":{"deck":1,"seen":[8,9],"pot":1,"score":0,"opponent_score":0,"opened_set":true,"opened_deck":true}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if p, err := parse(text); err == nil {
			if v := p.Solve(); p.Win() != max(v.High, v.Low, v.Fold) || p.Win() < 0 || p.Win() > 1 {
				t.Errorf("%+v wins %v with %+v", p, p.Win(), v)
			}
		}
	})
}

func TestBrokenJSONIsExplained(t *testing.T) {
	for text, want := range map[string]string{`{"pot":1,}`: "at byte 10", "[" + lastCall + "]": "outside any list"} {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

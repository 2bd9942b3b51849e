package advice

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/play/expert"
)

// someViews are those in which a level chose, in matches of every kind.
func someViews(level string, matches uint64) (views []game.View) {
	for seed := range matches {
		table, _ := game.NewTable(game.Settings{Format: game.Format(seed % 2), Draft: draft.Style(seed / 2 % 2)}, seed)
		player, _ := bot.New(level, seed)
		for table.Awaits(0) || table.Awaits(1) {
			seat := game.Seat(0)
			if !table.Awaits(seat) {
				seat = 1
			}
			views = append(views, table.View(seat))
			action, _ := player.Choose(context.Background(), views[len(views)-1])
			_ = table.Apply(seat, action)
		}
	}
	return views
}

func asLines(views []game.View) *bytes.Buffer {
	var text bytes.Buffer
	for i := range views {
		_ = json.NewEncoder(&text).Encode(&views[i])
	}
	return &text
}

func TestEachLineGetsTheAdviceOnItsView(t *testing.T) {
	views := someViews("random", 4)
	for _, level := range bot.Levels {
		var out bytes.Buffer
		if err := AnswerLines(asLines(views), &out, level); err != nil {
			t.Fatal(err)
		}
		answers := json.NewDecoder(&out)
		for _, v := range views {
			var got answer
			if err := answers.Decode(&got); err != nil {
				t.Fatal(err)
			}
			best, values, _ := On(level, &v)
			near := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 && a >= 0 && a <= 1 }
			if *got.Best != best || !v.Allows(best) || len(values) != len(v.Legal) || !slices.EqualFunc(got.Values, values, near) {
				t.Fatalf("%s: %v %v from JSON, and %v %v from the table", level, got.Best, got.Values, best, values)
			}
			if level == "master" && values[slices.Index(v.Legal, best)] < slices.Max(values)-1e-4 || level == "expert" && best != expert.Best(v) {
				t.Fatalf("%s: %v is not the best by %v", level, best, values)
			}
		}
	}
}

func TestAProgramCanTalkToIt(t *testing.T) {
	questions, ask := io.Pipe()
	hear, answers := io.Pipe()
	failed := make(chan error)
	go func() { failed <- AnswerLines(questions, answers, "master") }()
	heard := bufio.NewScanner(hear)
	view := strings.TrimSpace(asLines(someViews("casual", 1)[:1]).String())
	for _, talk := range [][2]string{
		{view, `{"best":{"kind":"ready"},"values":[0.5]}`},
		{"\r\n" + `{"match":1,"view":` + view + "}", `{"best":{"kind":"ready"},"values":[0.5]}`},
		{`{"phase":"over","legal":[]}`, `{"best":null,"values":[]}`},
	} {
		if _, _ = fmt.Fprintln(ask, talk[0]); !heard.Scan() || heard.Text() != talk[1] {
			t.Fatalf("%s, want %s", heard.Text(), talk[1])
		}
	}
	if _, _ = fmt.Fprintln(ask, "{}"); !strings.HasPrefix((<-failed).Error(), "line 5: it is no view") {
		t.Error("the line is not named")
	}
	_ = ask.Close()
}

func TestBadLinesAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		`high`:                          "not a JSON object",
		`[{}]`:                          "outside any list",
		`{"pot":"two"}`:                 "pot cannot be string",
		`{"phase":"nap"}`:               `unknown phase "nap"`,
		`{"settings":{"rules":99}}`:     "does not know rules 99",
		`{"legal":[{"kind":"high"}]}`:   "cannot be right",
		strings.Repeat("x", maxLine+10): "longer than",
	} {
		if err := AnswerLines(strings.NewReader(line), io.Discard, "master"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v", line, err)
		}
	}
}

var (
	number = regexp.MustCompile(`-?\d+`)
	truth  = regexp.MustCompile(`true|false`)
	item   = regexp.MustCompile(strings.ReplaceAll(strings.Trim(fmt.Sprintf("%v", game.Items()), "[]"), " ", "|"))
)

// tampered changes a few of a view's values, which leaves many views possible to the
// eye, and yet unlike any in a match.
func tampered(text string, rng *rand.Rand) string {
	for range 1 + rng.IntN(3) {
		pattern, other := number, strconv.Itoa(rng.IntN(14)-2)
		switch rng.IntN(5) {
		case 0:
			pattern, other = truth, strconv.FormatBool(rng.IntN(2) == 0)
		case 1:
			pattern, other = item, game.Items()[rng.IntN(len(game.Items()))].String()
		}
		if places := pattern.FindAllStringIndex(text, -1); len(places) > 0 {
			at := places[rng.IntN(len(places))]
			text = text[:at[0]] + other + text[at[1]:]
		}
	}
	return mended(text)
}

// mended makes the fields that follow from others agree with them again.
func mended(text string) string {
	v, err := parse([]byte(text))
	if err != nil || !strings.Contains(fmt.Sprint(v.Validate()), "does not follow") {
		return text
	}
	look, places := game.Event{Kind: game.EventSaw, Seat: v.Seat}, slices.Concat(v.Deck, v.Void[:])
	for i, place := range places {
		look.Cards[game.NumCards-len(places)+i] = place.Card
	}
	knowledge := game.NewKnowledge(v.Seat)
	knowledge.Observe(look)
	agreeing := knowledge.View(v.State())
	agreeing.Events = v.Events
	return asLines([]game.View{agreeing}).String()
}

func checkAnswer(t *testing.T, text []byte) (answered bool) {
	t.Helper()
	for _, level := range []string{"casual", "master"} {
		out, err := answerLine(text, level)
		if err != nil {
			return false
		}
		var got answer
		if _ = json.Unmarshal(out, &got); slices.ContainsFunc(got.Values, func(value float64) bool { return value < 0 || value > 1 }) {
			t.Fatalf("%s gets %s", text, out)
		}
	}
	return true
}

func FuzzTamperedView(f *testing.F) {
	lines := slices.Collect(strings.Lines(asLines(someViews("random", 16)).String()))
	for _, seed := range []uint64{1, 13, 71} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		rng, answered := rand.New(rand.NewPCG(seed, 0)), 0
		const tries = 500
		for range tries {
			if checkAnswer(t, []byte(tampered(lines[rng.IntN(len(lines))], rng))) {
				answered++
			}
		}
		if answered == 0 || answered == tries {
			t.Errorf("%d were answered", answered)
		}
	})
}

func FuzzLine(f *testing.F) {
	for i, line := range slices.Collect(strings.Lines(asLines(someViews("random", 4)).String())) {
		if i%10 == 3 {
			f.Add([]byte(line))
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) { checkAnswer(t, text) })
}

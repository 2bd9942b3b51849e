package sheet

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/quiz"
	"github.com/logic-highlow/highlow/internal/rules/z"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const clean = "player,result\n山田 蓮,correct\n,through\nAoi,wrong\n"

var sameAsClean = map[string]string{
	"Excel":           "\ufeff\"player\",\"result\"\r\n\"山田 蓮\",\"correct\"\r\n\"\",\"through\"\r\n\"Aoi\",\"wrong\"",
	"old Mac":         strings.ReplaceAll(clean, "\n", "\r"),
	"pasted":          "player\tresult\tquestion\n山田 蓮\t〇\t\"Hi\" means?\n\tskip\t5\" nails\nAoi\t✕\n",
	"semicolons":      "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
	"spaces and case": " Player ,　RESULT\n \"山田 蓮\" ,Ｏ\n　, Through\nAoi　, X \n",
	"title and gaps":  "The \"Spring\" cup,,\n\nNo,result,player\n1,○,山田 蓮\n,,\n2,-,\n3,×,Aoi\n4,,\n",
	"Japanese":        "解答者,正誤\n山田 蓮,正解\n,スルー\nAoi,誤答\n",
	"Japanese commas": "選手名、正誤\n山田 蓮、正解\n、スルー\nAoi、誤答\n",
	"fenced":          "```csv\n" + clean + "```\n",
	"Markdown":        "Here it is:\n\n| Player | Result |\n|:--|---|\n| 山田 蓮 | o |\n| | - |\n| Aoi | x |\n",
	"unseen letters":  "player,result\n山田\u3164 蓮,correct\n,through\nA\u00adoi,wrong\n",
	"exported, logs first": "```json\n" + `{"logs":[{"player_id":1,"variant":"correct"},{"variant":"through"},{"player_id":2,"variant":"wrong"}],
		"info":{"quiz":{"players":1},"players":[{"id":1,"name":"山田 蓮"},{"id":2,"name":"Aoi"}]}}` + "\n```",
	"copied":           "3.\tAoi\tx\t10:02\n2.\t(スルー)\t-\t10:01\n1.\t山田 蓮\to\t10:00\n",
	"copied, in order": "Round 1\n1,山田 蓮,o,10:00,Q,A\n2,-,-,10:01,Q,A\n3,Aoi,x,10:02,Q,A\n",
	"exported": `{"info":{"players":[{"id":"a","name":"山田 蓮"},{"id":7,"name":"Aoi"}]},"scores":[],"logs":[
		{"player_id":"a","variant":"correct"},{"player_id":"-","variant":"skip"},{"player_id":7,"variant":"wrong"}]}`,
}

func TestEveryFormReadsAsTheCleanOne(t *testing.T) {
	want, err := ReadLog(clean, Setup{})
	if err != nil || want.Asked() != 3 {
		t.Fatal(err)
	}
	for form, text := range sameAsClean {
		if got, err := ReadLog(text, Setup{}); err != nil || Save(got) != Save(want) {
			t.Errorf("%s reads otherwise: %v", form, err)
		}
	}
}

func TestSpellingsOfOneName(t *testing.T) {
	b, err := ReadLog("player,result\nか\u3099　蓮,o\nが 蓮,o\n\u200bが  蓮,o\n", Setup{})
	if err != nil || len(b.Players()) != 1 {
		t.Fatalf("got several players, or %v", err)
	}
}

var refused = []struct {
	text string
	code quiz.Code
	row  int
}{
	{"", quiz.NoHeader, 1},
	{"Aoi,correct\n", quiz.NoHeader, 1},
	{"Cup\nAoi,correct\nplayer,result\n", quiz.NoHeader, 2},
	{"player,result,result\n", quiz.Malformed, 1},
	{"player,result\nAoi,x\n\nAoi,o\n\"", quiz.Resting, 4},
	{"player,result,q\r\nAoi,o,\"two\r\nlines\"\r\nAoi,maybe\r\n", quiz.UnknownResult, 3},
	{"player,result\n,correct\n", quiz.NoPlayer, 2},
	{"player,result\nAoi,through\n", quiz.NamedThrough, 2},
	{"player,result\nAoi\n", quiz.NoResult, 2},
	{"n,player,result\n1,,\n2,Aoi,o\n", quiz.NoResult, 2},
	{"player,result\n\"Aoi,o\nRen,o\n", quiz.Malformed, 2},
	{"player,result\nAoi,o,Ren,x\n", quiz.Malformed, 2},
	{"player,result\nA\x1b[2J,o\n", quiz.Control, 2},
	{"player,result\nA\xff,o\n", quiz.Garbled, 2},
	{"player,result\n" + strings.Repeat("a", quiz.MaxRunes+1) + ",o\n", quiz.LongText, 2},
	{"3.\tAoi\to\n1.\tAoi\to\n", quiz.Numbering, 1},
	{"2.\tAoi\to\n1.\tAoi\tx\n", quiz.Resting, 1},
	{"PK\x03\x04", quiz.Workbook, 0},
	{`{"logs":`, quiz.Malformed, 0},
	{`{"info":{"players":[]},"logs":[{"player_id":"z","variant":"correct"}]}`, quiz.UnknownPlayer, 0},
	{`{"info":{"players":[]},"logs":[]`, quiz.Malformed, 0},
	{`{"info":{"players":[]},"logs":[]}{}`, quiz.Malformed, 0},
	{`{"info":{"players":{}},"logs":[]}`, quiz.Malformed, 0},
	{`{"info":{"players":[{"id":1},{"id":1}]},"logs":[]}`, quiz.Malformed, 0},
	{"player,result\n\u3164,o\n", quiz.EmptyName, 2},
	{"```\nplayer,result\nAoi\n```", quiz.NoResult, 3},
	{"player,result,q\nAoi,o," + strings.Repeat("a", maxCellBytes+1), quiz.Malformed, 2},
	{"highlow scoreboard,1\nseat,Aoi\nseat,Aoi\n", quiz.RepeatedName, 3},
	{"highlow scoreboard,2\n", quiz.Newer, 1},
	{"highlow scoreboard,1\nstage,0,1\n", quiz.BadStages, 2},
	{"highlow scoreboard,1\nseat,Aoi\n", quiz.NoHeader, 2},
	{"highlow scoreboard,1\nseat,Aoi\nplayer,result\nRen,o\n", quiz.UnknownPlayer, 4},
}

func TestRefusalsNameTheRowAndTheCause(t *testing.T) {
	for _, c := range refused {
		_, err := ReadLog(c.text, Setup{})
		if r, _ := errors.AsType[quiz.Refusal](err); r.Code != c.code || r.Row != c.row {
			t.Errorf("%.200q: got %v, want %s in row %d", c.text, err, c.code, c.row)
		}
	}
}

func TestVersion1StillLoadsAndIsWhatIsSaved(t *testing.T) {
	golden, err := os.ReadFile("testdata/scoreboard-1.csv")
	if err != nil {
		t.Fatal(err)
	}
	b, err := Load(string(golden))
	if err != nil {
		t.Fatal(err)
	}
	if got := Save(b); got != string(golden) {
		t.Errorf("it is saved as %q", got)
	}
	want := "\ufeffrank,name,stage,correct,wrong,status,text,note,belong,cleared_1,cleared_2\r\n" +
		"1,'=1+1,2,0,0,playing,Stage2,24th,\"North, High\",3,\r\n" +
		"2,Idle,1,0,0,playing,Stage1,,,,\r\n" +
		"3,山田　太郎,1,0,0,playing,Stage1,,'@club,,\r\n"
	if got := Standings(b); got != want || b.Standings()[0].Name != "=1+1" {
		t.Errorf("the standings are %q", got)
	}
}

func TestNamesThatVersion1AllowedStillOpen(t *testing.T) {
	tower := "x" + strings.Repeat("\u0300", 90)
	b, err := Load("highlow scoreboard,1\nseat,Aoi\u3164\nseat,Aoi\nseat,\u3164\nseat," + tower + "," + tower +
		"\nplayer,result\n\u3164,correct\nAoi,correct\n" + tower + ",correct\nAoi\u3164,wrong\n")
	if err != nil {
		t.Fatal(err)
	}
	low := tower[:len("x")+4*len("\u0300")]
	if got, want := ranking(b), "(3) Stage2, Aoi (2) Stage2, "+low+" Stage2, Aoi 休"; got != want || b.Players()[3].Note != low {
		t.Errorf("got %+q, want %+q", got, want)
	}
	wantRoundTrip(t, b)
}

func ranking(b *quiz.Board) string {
	var all []string
	for _, s := range b.Standings() {
		all = append(all, s.Name+" "+s.Text)
	}
	return strings.Join(all, ", ")
}

// heard gathers doubts as text.
type heard []string

func (h *heard) warn(d Doubt)  { *h = append(*h, d.Code+" "+d.Subject) }
func (h heard) String() string { return strings.Join(h, "; ") }

func TestAnExportsNamesakesKeepTheirOwnAnswers(t *testing.T) {
	var doubts heard
	b, err := ReadLog(`{"info":{"players":[{"id":"a","name":"Aoi"},{"id":"b","name":"Aoi (3)"},{"id":"c","name":"Aoi "},{"id":"d","name":""}]},
		"logs":[{"player_id":"c","variant":"correct"},{"player_id":"a","variant":"wrong"}]}`, Setup{Warn: doubts.warn})
	if err != nil {
		t.Fatal(err)
	}
	if got := ranking(b); got != "Aoi (4) Stage2, Aoi 休, Aoi (3) Stage1, (5) Stage1" || doubts.String() != "renamed Aoi (4); renamed (5)" {
		t.Errorf("got %s, with the doubts %q", got, doubts)
	}
}

func TestALogsOwnStagesAreNeverReplacedInSilence(t *testing.T) {
	const log = "highlow scoreboard,1\nstage,2,1\nseat,Aoi\nplayer,result\nAoi,o\n"
	var doubts heard
	other := z.Ladder{{Correct: 1, Misses: 1}}
	kept, err1 := ReadLogOrRoster(log, other, doubts.warn)
	replaced, err2 := ReadLog(log, Setup{Ladder: other, Warn: doubts.warn})
	_, err3 := ReadLog(log, Setup{Ladder: z.Ladder{{Correct: 2, Misses: 1}}, Warn: doubts.warn})
	if err := errors.Join(err1, err2, err3); err != nil {
		t.Fatal(err)
	}
	if ranking(kept) != "Aoi Stage1" || ranking(replaced) != "Aoi 1st" || doubts.String() != "own_stages 2:1; other_stages 2:1" {
		t.Errorf("got %s and %s, with the doubts %q", ranking(kept), ranking(replaced), doubts)
	}
}

func TestALargeBadFileIsRefusedInLittleMemory(t *testing.T) {
	const size = 8 << 20
	for _, c := range [][3]string{
		{`{"info":{"players":[]},"logs":[`, "{},", "{}]}"},
		{`{"info":{"players":[`, "{},", `{}]},"logs":[]}`},
		{"player,result\n", "\t", ""},
		{"player,result\n", "あ", ""},
		{"", "2\t-\t-\n", ""},
	} {
		text := c[0] + strings.Repeat(c[1], size/len(c[1])) + c[2]
		var err error
		if taken := rig.Allocated(func() { _, err = ReadLog(text, Setup{}) }); err == nil || taken > size {
			t.Errorf("%q takes %d MiB, and gives %v", c, taken>>20, err)
		}
	}
}

// wantRoundTrip also checks that no cell of the saved board is a formula.
func wantRoundTrip(t *testing.T, b *quiz.Board) {
	t.Helper()
	saved := Save(b)
	again, err := ReadLog(saved, Setup{})
	if err != nil || !reflect.DeepEqual(again.Standings(), b.Standings()) {
		t.Fatalf("%q reads back otherwise: %v", saved, err)
	}
	for s := (&scanner{rest: saved, delimiter: ","}); s.next(); {
		for _, cell := range s.cells {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Fatalf("%q is a formula", cell)
			}
		}
	}
}

func TestAwkwardNamesRoundTrip(t *testing.T) {
	b := quiz.New(z.Ladder{{Correct: 3, Misses: 1}})
	for _, name := range []string{"=1+1", "'=1+1", "'t Hooft", "-", "+81", "@a", "＝1", `"Q"`, "a;b", "seat", "player", "(スルー)", signature, fence, "---", "a、b", "|"} {
		if err := errors.Join(b.Seat(quiz.Player{Name: name, Note: "result", Belong: name}), b.Add(quiz.Row{Player: name, Result: quiz.Correct})); err != nil {
			t.Fatal(err)
		}
	}
	wantRoundTrip(t, b)
}

func FuzzRead(f *testing.F) {
	for _, text := range sameAsClean {
		f.Add(text)
	}
	for _, c := range refused {
		f.Add(c.text[:min(len(c.text), 1000)])
	}
	for _, c := range lists {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		EncodingOf(text, "", nil)
		_, _ = ReadNames(text)
		b, err := ReadLogOrRoster(text, nil, nil)
		if err == nil {
			wantRoundTrip(t, b)
		} else if _, ok := errors.AsType[quiz.Refusal](err); !ok {
			t.Fatalf("%v is no refusal", err)
		}
	})
}

func BenchmarkMillionRows(b *testing.B) {
	for _, players := range []int{10, 1_000_000} {
		var log strings.Builder
		log.WriteString("player,result\n")
		for i := range 1_000_000 {
			fmt.Fprintf(&log, "選手%d,wrong\n", i%players)
		}
		b.Run(fmt.Sprint(players, " players"), func(b *testing.B) {
			for b.Loop() {
				board, err := ReadLog(log.String(), Setup{})
				if err != nil {
					b.Fatal(err)
				}
				board.Standings()
			}
		})
	}
}

func TestTheFormIsNotToldFromHalfACell(t *testing.T) {
	for _, end := range []string{"\"\n1,a,o\n", "\"\nplayer,result\n"} {
		_, err := ReadLog(strings.Repeat("\n", headBytes-len(end))+end+"\"\n", Setup{})
		if refusal, _ := errors.AsType[quiz.Refusal](err); refusal.Code != quiz.NoHeader {
			t.Errorf("%q gives %v", end, err)
		}
	}
}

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
)

const clean = "player,result\n山田 蓮,correct\n,through\nAoi,wrong\n"

var sameAsClean = map[string]string{
	"Excel":            "\ufeff\"player\",\"result\"\r\n\"山田 蓮\",\"correct\"\r\n\"\",\"through\"\r\n\"Aoi\",\"wrong\"",
	"old Mac":          strings.ReplaceAll(clean, "\n", "\r"),
	"pasted":           "player\tresult\tquestion\n山田 蓮\t〇\t\"Hi\" means?\n\tskip\t5\" nails\nAoi\t✕\n",
	"semicolons":       "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
	"spaces and case":  " Player ,　RESULT\n \"山田 蓮\" ,Ｏ\n　, Through\nAoi　, X \n",
	"title and gaps":   "The \"Spring\" cup,,\n\nNo,result,player\n1,○,山田 蓮\n,,\n2,-,\n3,×,Aoi\n4,,\n",
	"Japanese":         "解答者,正誤\n山田 蓮,正解\n,スルー\nAoi,誤答\n",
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
	{"highlow scoreboard,2\n", quiz.Newer, 1},
	{"highlow scoreboard,1\nstage,0,1\n", quiz.BadStages, 2},
	{"highlow scoreboard,1\nseat,Aoi\n", quiz.NoHeader, 2},
	{"highlow scoreboard,1\nseat,Aoi\nplayer,result\nRen,o\n", quiz.UnknownPlayer, 4},
}

func TestRefusalsNameTheRowAndTheCause(t *testing.T) {
	for _, c := range refused {
		_, err := ReadLog(c.text, Setup{})
		if r, _ := errors.AsType[quiz.Refusal](err); r.Code != c.code || r.Row != c.row {
			t.Errorf("%q: got %v, want %s in row %d", c.text, err, c.code, c.row)
		}
	}
}

func TestRosters(t *testing.T) {
	want := []quiz.Player{{Name: "Aoi", Note: "24th", Belong: "North"}, {Name: "Ren, Jr."}}
	for _, text := range []string{
		"\ufeffAoi,24th,North\r\n\r\n\"Ren, Jr.\"\r\n",
		"Aoi\t24th\tNorth\ttag\nRen, Jr.",
		"sep=;\nAoi;24th;North\nRen, Jr.;;\n",
		"Entries\nBelong,Name,Text\nNorth,Aoi,24th\n,\"Ren, Jr.\"\n",
	} {
		if got, err := ReadRoster(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]quiz.Code{"": quiz.NoPlayers, "A\n,1st": quiz.EmptyName, "A \nA": quiz.RepeatedName, "Aoi,correct\n": quiz.NoHeader} {
		_, err := ReadLogOrRoster(text, nil)
		if r, _ := errors.AsType[quiz.Refusal](err); r.Code != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	for file, want := range map[string]string{
		"": UTF8, "山田,o": UTF8, "山田\xff,o": UTF8,
		"\xff\xfea\x00": UTF16LE, "a\x00,\x00": UTF16LE, "\xfe\xff\x00a": UTF16BE, "\x00a\x00,": UTF16BE,
		"\x8e\x52\x93\x63,o": ShiftJIS, "A\x91\x67,o": ShiftJIS, "\xe9\x44,o": ShiftJIS, "\xb1\xb5\xb2,o": ShiftJIS,
		"Ren\xe9e,o": Western, "\xc9mile,o": Western, "O\x92Neil,o": Western,
	} {
		if got := EncodingOf([]byte(file)); got != want {
			t.Errorf("%q is %s, want %s", file, got, want)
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

// wantRoundTrip also checks that no cell of the saved board is a formula.
func wantRoundTrip(t *testing.T, b *quiz.Board) {
	t.Helper()
	saved := Save(b)
	again, err := ReadLog(saved, Setup{})
	if err != nil || !reflect.DeepEqual(again.Standings(), b.Standings()) {
		t.Fatalf("%q reads back otherwise: %v", saved, err)
	}
	for s := (&scanner{rest: saved, delimiter: ','}); s.next(); {
		for _, cell := range s.cells {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Fatalf("%q is a formula", cell)
			}
		}
	}
}

func TestAwkwardNamesRoundTrip(t *testing.T) {
	b := quiz.New(z.Ladder{{Correct: 3, Misses: 1}})
	for _, name := range []string{"=1+1", "'=1+1", "'t Hooft", "-", "+81", "@a", "＝1", `"Q"`, "a;b", "seat", "player", "(スルー)", signature} {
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
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		EncodingOf([]byte(text))
		_, _ = ReadNames(text)
		b, err := ReadLogOrRoster(text, nil)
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

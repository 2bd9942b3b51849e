package sheet

import (
	"errors"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/quiz"
)

// lists give their players as name/note/club.
var lists = []struct{ text, players, doubts string }{
	{"\ufeffAoi,24th,North\r\n\r\n\"Ren, Jr.\"\r\n", "Aoi/24th/North + Ren, Jr.", ""},
	{"Aoi\t24th\tNorth\ttag\nRen, Jr.", "Aoi/24th/North + Ren, Jr.", "extra_cell tag; one_name Ren, Jr."},
	{"sep=;\nAoi;24th;North\nRen, Jr.;;\n", "Aoi/24th/North + Ren, Jr.", ""},
	{"Entries\nBelong,Name,Text\nNorth,Aoi,24th\n,\"Ren, Jr.\"\n", "Aoi/24th/North + Ren, Jr.", ""},
	{"rank,name,text,note,belong\n1,Aoi,Stage2,24th,North", "Aoi/24th/North", ""}, // exported standings

	{"1\tAoi\tNorth", "Aoi/North", "numbered 1"},
	{"１．,Aoi,24th,North\nNo. 7,Ren", "Aoi/24th/North + Ren", "numbered １．"},
	{"#\tWho\n1\tAoi\n2\tRen", "Aoi + Ren", "title Aoi; numbered 1"},
	{"1\tAoi\n2\t42\n3\t\n4", "Aoi + 42", "numbered 1"},
	{"24位\tあおい\t北高\n3位\tれん", "あおい/24位/北高 + れん/3位", ""},
	{"1\n2\n3", "1 + 2 + 3", ""},
	{"1,24th\n2,3rd", "1/24th + 2/3rd", ""},
	{"name,note\n1,North\n2,South", "1/North + 2/South", ""},
	{"1. Aoi, 24th\n２）Ren\n③Mio", "Aoi/24th + Ren + Mio", ""},
	{"Tonight:\n- Aoi\n- Ren", "Aoi + Ren", "title Aoi"},
	{"・あおい\n・れん", "あおい + れん", ""},
	{"1.FC Köln\nRen", "1.FC Köln + Ren", ""},

	{"あおい、24位、北高", "あおい/24位/北高", ""},
	{"あおい，24位\nれん，3位", "あおい/24位 + れん/3位", ""},
	{"はい、どうぞ,24位\nれん,3位", "はい、どうぞ/24位 + れん/3位", ""},
	{"Aoi,24th,North\nれん、3位", "Aoi/24th/North + れん、3位", "one_name れん、3位"},

	{"Aoi, Ren, Mio", "Aoi + Ren + Mio", "one_row 3"},
	{"あおい、れん、\n", "あおい + れん", "one_row 2"},
	{"Aoi\tRen\tMio\tKen", "Aoi + Ren + Mio + Ken", "one_row 4"},
	{"1, 2, 3", "1 + 2 + 3", "one_row 3"},
	{"Aoi, 24", "Aoi/24", ""},
	{"Aoi, Ren, Mio, Ken\nYui, Sora", "Aoi/Ren/Mio + Yui/Sora", "extra_cell Ken"},

	{"選手名\nあおい\nれん", "あおい + れん", ""},
	{"Players\nAoi\nRen", "Aoi + Ren", ""},
	{"\n## Players:\n- Aoi\n- Ren", "Aoi + Ren", ""},
	{"Players\n1\tAoi\n2\tRen", "Aoi + Ren", "numbered 1"},
	{"Spring cup\n【参加者】\nあおい", "あおい", "title あおい"},
	{"あおい,選手\nれん,選手", "あおい/選手 + れん/選手", ""},
	{"Cup\nNo.,Players,Age\n1,Aoi,17", "Aoi", "title Aoi"},
	{"Aoi\nTeam\nPlayer", "Aoi + Team + Player", ""},
	{"```text\nPlayer\nAoi\nRen\n```\n", "Aoi + Ren", ""},
	{"Aoi\n```\nRen\n---\nMio", "Aoi + Ren + Mio", ""},
	{"| No | 選手名 | 学校 |\n|---|---|---|\n| 1 | あおい | 北高 |", "あおい//北高", ""},

	{"Bob \"The Brain\" Lee, 1st\n\"Ace\" Ren\n6'2\" Mio,3rd", "Bob \"The Brain\" Lee/1st + \"Ace\" Ren + 6'2\" Mio/3rd", ""},
	{"A\u3164oi\nx" + strings.Repeat("\u0300", 200), "Aoi + x\u0300\u0300\u0300\u0300", ""},
	{"👩\u200d🚀\n葛\U000e0100城\nကျော်", "👩\u200d🚀 + 葛\U000e0100城 + ကျော်", ""},
}

func describe(players []quiz.Player) string {
	var all []string
	for _, p := range players {
		all = append(all, strings.TrimRight(p.Name+"/"+p.Note+"/"+p.Belong, "/"))
	}
	return strings.Join(all, " + ")
}

func TestRostersAsPeopleWriteThem(t *testing.T) {
	for _, c := range lists {
		var doubts heard
		b, err := ReadLogOrRoster(c.text, nil, doubts.warn)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := describe(b.Players()); got != c.players || doubts.String() != c.doubts {
			t.Errorf("%q: got %q, with the doubts %q", c.text, got, doubts)
		}
	}
}

func TestRefusedRosters(t *testing.T) {
	for text, want := range map[string]quiz.Code{
		"": quiz.NoPlayers, "Players\n": quiz.NoPlayers, "A\n,1st": quiz.EmptyName, "A\n\u3164": quiz.EmptyName,
		"A \nA": quiz.RepeatedName, "A\nA\u3164": quiz.RepeatedName, "A, B, A": quiz.RepeatedName,
		"Aoi,correct\n": quiz.NoHeader, "\"Aoi\nRen": quiz.Malformed,
	} {
		_, err := ReadLogOrRoster(text, nil, nil)
		if r, _ := errors.AsType[quiz.Refusal](err); r.Code != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestNamesOnOneLine(t *testing.T) {
	for line, want := range map[string]string{"あおい、れん": "あおい + れん", "はい、どうぞ,れん": "はい、どうぞ + れん"} {
		if got, err := ReadNames(line); err != nil || describe(got) != want {
			t.Errorf("%q: got %v, %v", line, got, err)
		}
	}
}

package clubname

import (
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/internal/base/names"
)

func one(a, b string) bool {
	return slices.ContainsFunc(Forms(a), func(form string) bool { return slices.Contains(Forms(b), form) })
}

func TestNamesThatLookAlikeAreOne(t *testing.T) {
	for _, alike := range [][]string{
		{"ren", "REN", "Ｒｅｎ", "rеn", "r e n", "ren.", "r_en", "𝐫𝐞𝐧", "re\u200dn", "ren\ufe0f", "r\u034fen", "ren\u17b4", "ren\u180b", "ren\U000e0061"},
		{"Rin", "Ri\u0307n", "RİN"},
		{"René", "Rene\u0301\u0301"},
		{"Alex", "AIex", "A1ex", "Аlех"},
		{"Aoi", "AOI", "A0i"},
		{"Bill", "BILL", "BiII", "bi11"},
		{"mom", "rnorn", "MOM"},
		{"カード", "ｶｰﾄﾞ", "力一ド"},
		{"ΝΙΚΟΣ", "νικος"},
		{"Straße", "STRASSE"},
	} {
		for _, name := range alike[1:] {
			if !one(alike[0], name) {
				t.Errorf("%q is %q, and %q is %q", alike[0], Forms(alike[0]), name, Forms(name))
			}
		}
	}
	for _, pair := range [][2]string{{"ren", "rin"}, {"はな", "ばな"}, {"はな", "ハナ"}, {"Rene", "René"}, {"Nova-42", "Nova-43"}, {"Ali", "Ail"}} {
		if one(pair[0], pair[1]) {
			t.Errorf("%q are one", pair)
		}
	}
}

func TestWhichNamesAKeyMayOwn(t *testing.T) {
	for _, name := range []string{"Ren", "O'Brien", "Tom & Jerry", "蓮", "Nova-4210", "bot v2.1 (new)", "🐈"} {
		if err := Check(name); err != nil || Owned(name) == nil {
			t.Errorf("%q: %v", name, err)
		}
	}
	for _, name := range []string{
		"", " ren", "a\x00", "a\nb", "\u202eevil", "<b>x</b>", "＜b＞", "[x](y)", "x'; DROP TABLE players", "admin'--", "' OR '1", "=1+1", "＝SUM(A1)", "+1", "-1", "@x",
		"a,b", `a"b`, "House bot", "Hou\u034fse bot", "\u034f", "house-b0t (master)", "ABCDEFGHIJKLMNOPQRSTUVWXY",
	} {
		if Check(name) == nil {
			t.Errorf("%q is allowed", name)
		}
	}
	for _, name := range []string{"Player", "PLAYER", "Anonymous", "expert bot", "custom bot"} {
		if Check(name) != nil || Owned(name) != nil {
			t.Errorf("%q is not everybody's", name)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("Ｒеn\u200d")
	f.Fuzz(func(t *testing.T, name string) {
		if Check(name) == nil && (!names.Valid(name) || slices.Contains(Forms(name), "")) {
			t.Errorf("%q has the forms %q", name, Forms(name))
		}
	})
}

package browser

import (
	"slices"
	"strings"
	"testing"

	qr "github.com/piglig/go-qr"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// module is a script that gives one of the page's own.
func module(name string) string {
	return `(await import(new URL(` + literal(name) + `, $('script[src$="main.js"]').src)))`
}

// wantQR compares rows of 0 and 1 with what another encoder makes of the text, under any mask.
func wantQR(t testing.TB, rows []string, text string) {
	t.Helper()
	segment, err := qr.MakeBytes([]byte(text))
	rig.Check(t, err)
	for mask := range 8 {
		code, err := qr.EncodeSegments([]*qr.QrSegment{segment}, qr.Low, 1, 40, mask, false)
		rig.Check(t, err)
		want := make([]string, code.Size())
		for y := range want {
			for x := range want {
				want[y] += map[bool]string{false: "0", true: "1"}[code.Module(x, y)]
			}
		}
		if slices.Equal(rows, want) {
			return
		}
	}
	t.Errorf("this is not the QR code of the %d bytes %q:\n%s", len(text), text, strings.Join(rows, "\n"))
}

// seeQR reads the code on show back from its drawing.
func (p *player) seeQR(text string) {
	p.t.Helper()
	p.See(id("qr") + " svg")
	var rows []string
	p.Eval(`((svg) => {
		const all = [...Array(svg.viewBox.baseVal.width - 8).keys()];
		return all.map((y) => all.map((x) => +svg.firstChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))).join(''));
	})($('[data-id=qr] svg'))`, &rows)
	wantQR(p.t, rows, text)
}

func TestQRCodesOfEverySize(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	p.Open(url)
	long := "鍵" + strings.Repeat("https://cards.example/#/key/highlow1-0a9z", 13)
	var texts []string
	for _, full := range []int{17, 32, 53, 78, 106, 134, 154, 192, 230, 271, 321, 367, 425, 458, 520} { // each version's most
		texts = append(texts, long[:full-5], long[:full])
	}
	var codes [][]string
	p.Eval(literal(append(texts, long[:521]))+`.map(`+module("qr.js")+`.encodeQR)`, &codes)
	for i, text := range texts {
		wantQR(t, codes[i], text)
	}
	if codes[len(texts)] != nil {
		t.Error("a text that is too long has a code")
	}
}

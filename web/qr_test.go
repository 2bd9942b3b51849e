package web

import (
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	qr "github.com/piglig/go-qr"
)

func askForQR(method, body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	Handler().ServeHTTP(response, httptest.NewRequest(method, "/qr", strings.NewReader(body)))
	return response
}

func TestQRCodeReadsAsItsLink(t *testing.T) {
	const link, scale = "https://cards.example/highlow/#K7QD2MXP", 4
	rows := strings.Fields(askForQR(http.MethodPost, link).Body.String())
	size := len(rows) * scale
	picture := image.NewGray(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			if rows[y/scale][x/scale] == '0' {
				picture.Set(x, y, color.White)
			}
		}
	}
	if got, err := qr.Decode(picture); got != link {
		t.Errorf("it reads as %q (%v), want %q", got, err, link)
	}
}

func TestQRRefusesWhatIsNoLink(t *testing.T) {
	for _, c := range []struct {
		method, body string
		want         int
	}{
		{http.MethodGet, "", http.StatusMethodNotAllowed},
		{http.MethodPost, "", http.StatusBadRequest},
		{http.MethodPost, strings.Repeat("x", maxLinkBytes+1), http.StatusBadRequest},
	} {
		if got := askForQR(c.method, c.body).Code; got != c.want {
			t.Errorf("%s of %d bytes: status %d, want %d", c.method, len(c.body), got, c.want)
		}
	}
}

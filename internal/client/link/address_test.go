//go:build !js

package link

import (
	"testing"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

func TestSocketURL(t *testing.T) {
	for page, want := range map[string]string{
		"localhost:8080":                        "ws://localhost:8080/v1/ws",
		":8080":                                 "ws://localhost:8080/v1/ws",
		"[::1]:8080":                            "ws://[::1]:8080/v1/ws",
		"HTTPS://example.org":                   "wss://example.org/v1/ws",
		"https://example.org/a b/?lang=ja#K7QD": "wss://example.org/a%20b/v1/ws",
		"http://example.org/games/play/index.html": "ws://example.org/games/play/v1/ws",
		"wss://example.org/play/v1/ws":             "wss://example.org/play/v1/ws",
		"":                                         "",
		"ftp://example.org":                        "",
		"localhost:port":                           "",
	} {
		got, err := SocketURL(page)
		if got != want || (want == "") != (hint.Of(err) != "") {
			t.Errorf("SocketURL(%q) = %q, %v; want %q", page, got, err, want)
		}
	}
}

func TestParseInvitation(t *testing.T) {
	for text, want := range map[string][2]string{
		" k7qd" + "\n":                          {"K7QD", ""},
		"#K7QD":                                 {"K7QD", ""},
		"https://example.org/play/#k7qd2mxp":    {"K7QD2MXP", "https://example.org/play/"},
		"http://example.org/?lang=ja&room=K7QD": {"K7QD", "http://example.org/"},
		"https://example.org/play":              {},
		"https://example.org/#no":               {},
		"K7Q":                                   {},
		"K7QD2MXPK7QD2MXPX":                     {},
		"ſſſſ":                                  {},
	} {
		code, page, err := ParseInvitation(text)
		if [2]string{code, page} != want || (code == "") != (hint.Of(err) != "") {
			t.Errorf("ParseInvitation(%q) = %q, %q, %v; want %q", text, code, page, err, want)
		}
	}
}

func TestNewRoomCode(t *testing.T) {
	code := NewRoomCode()
	if checked, err := RoomCode(code); checked != code || len(code) != 8 || code == NewRoomCode() {
		t.Errorf("made up %q: %v", code, err)
	}
}

//go:build !js

package link

import (
	"strings"
	"testing"
)

func TestCutLogin(t *testing.T) {
	for address, want := range map[string][3]string{
		"https://aoi:secret@cards.test/play#K7QD": {"https://cards.test/play#K7QD", "aoi", "secret"},
		"aoi:secret@cards.test:8080":              {"cards.test:8080", "aoi", "secret"},
		"http://a%40b.test:p%2Fw@[::1]:80":        {"http://[::1]:80", "a@b.test", "p/w"},
		"http://aoi:p@ss 100%@cards.test":         {"http://cards.test", "aoi", "p@ss 100%"},
		"http://aoi:a/b?c#d@cards.test/play":      {"http://cards.test/play", "aoi", "a/b?c#d"},
		"http://aoi:/x@cards.test":                {"http://cards.test", "aoi", "/x"},
		"https://cards.test:8443/@aoi/play":       {"https://cards.test:8443/@aoi/play"},
		"Come: https://cards.test/#K7QD @ren":     {"Come: https://cards.test/#K7QD @ren"},
		"cards.test":                              {"cards.test"},
	} {
		bare, login := CutLogin(address)
		password, _ := login.Password()
		if got := [3]string{bare, login.Username(), password}; got != want {
			t.Errorf("CutLogin(%q) = %q, want %q", address, got, want)
		}
	}
	if _, err := SocketURL("ftp://aoi:secret@cards.test"); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}

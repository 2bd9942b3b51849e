package clubapi

import (
	"archive/zip"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestATournamentIsFoundInWhatPeoplePaste(t *testing.T) {
	for text, page := range map[string]string{
		" k7qd2mxp\n": "", "Ｋ７ＱＤ２ＭＸＰ": "",
		"https://example.org/cards/#/tournament/K7QD2MXP":         "https://example.org/cards/",
		"Come! (https://example.org/#/tournament/k7qd2mxp). Bye.": "https://example.org/",
		"localhost:8080/#/projector/K7QD2MXP":                     "localhost:8080/",
	} {
		if id, got, err := ParseTournament(text); id != "K7QD2MXP" || got != page || err != nil {
			t.Errorf("%q gives %q at %q: %v", text, id, got, err)
		}
	}
	for _, text := range []string{"", "K7QD", "../../me", "https://example.org/#K7QD2MXP", "https://example.org/#/tournament/K7QD2MXPX"} {
		if _, _, err := ParseTournament(text); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

func TestAnExportWritesOnlyItsOwnKindsOfFile(t *testing.T) {
	for _, name := range []string{"../up.csv", "/root.csv", "a/b.hlr", ".bashrc", "run.exe"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			archive := zip.NewWriter(w)
			_, _ = archive.Create(name)
			_ = archive.Close()
		}))
		s, err := New(server.URL, nil, "")
		rig.Check(t, err)
		root := t.TempDir()
		_, err = s.Export(t.Context(), "K7QD2MXP", filepath.Join(root, "out"))
		if written, _ := os.ReadDir(root); err == nil || len(written) > 0 {
			t.Errorf("%s: %v, and %v", name, err, written)
		}
		server.Close()
	}
}

func TestAListGoesOnToItsEndOrItsBound(t *testing.T) {
	const bound = MaxListed / pageSize
	for _, pages := range []int{3, bound, bound + 1} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			page, _ := strconv.Atoi(r.FormValue("next"))
			answer := map[string]any{"tournaments": []Heading{{ID: "again"}, {ID: strconv.Itoa(page)}}}
			if page+1 < pages {
				answer["next"] = strconv.Itoa(page + 1)
			}
			_ = json.NewEncoder(w).Encode(answer)
		}))
		s, err := New(server.URL, nil, "")
		rig.Check(t, err)
		if all, more, err := s.List(t.Context()); len(all) != 1+min(pages, bound) || more != (pages > bound) || err != nil {
			t.Errorf("%d pages give %d, %v, %v", pages, len(all), more, err)
		}
		server.Close()
	}
}

package clubapi

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// An id goes into a route's path, so it must be nothing more.
func FuzzTournamentLink(f *testing.F) {
	for _, seed := range []string{"Ｋ７ＱＤ２ＭＸＰ", "Come! (https://example.org/#/tournament/k7qd2mxp). Bye.", "localhost:8080/#/projector/K7QD2MXP"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		id, page, err := ParseTournament(text)
		if err != nil {
			return
		}
		if again, _, err := ParseTournament(page + tournamentPath + id); err != nil || again != id || !bareID.MatchString(id) {
			t.Errorf("%q gives %q, and then %q, %v", text, id, again, err)
		}
	})
}

// An archive that is taken unpacks to plain files in one folder, none of them hidden.
func FuzzArchive(f *testing.F) {
	var seed bytes.Buffer
	archive := zip.NewWriter(&seed)
	for _, name := range []string{"standings.csv", "round-01-table-001.hlr"} {
		w, err := archive.Create(name)
		rig.Check(f, err)
		_, _ = w.Write([]byte(name)) // to memory
	}
	rig.Check(f, archive.Close())
	f.Add(seed.Bytes())
	f.Fuzz(func(t *testing.T, file []byte) {
		archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
		if err != nil || checkExport(archive) != nil {
			return
		}
		_ = fs.WalkDir(archive, ".", func(path string, entry fs.DirEntry, _ error) error { // as os.CopyFS does
			if path != "." && (!entry.Type().IsRegular() || !filepath.IsLocal(path) || path[0] == '.' || strings.ContainsAny(path, `/\:`)) {
				t.Errorf("it writes %q, of type %v", path, entry.Type())
			}
			return nil
		})
	})
}

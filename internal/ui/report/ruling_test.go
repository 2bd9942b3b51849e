package report

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
)

func TestVerifyReportsTheRulingBesideARecord(t *testing.T) {
	const published = "../../../peer/testdata/"
	forfeit, ruling := golden.Read(t, published+"forfeit-v1.hlr"), golden.Read(t, published+"forfeit-v1.ruling")
	for _, c := range []struct {
		record, ruling, text, json string
		valid                      bool
	}{
		{forfeit, ruling, "ruled that Aoi won (forfeit)", `"ruling":{"winner":0,"reason":"forfeit","time":"2001-`, false},
		{forfeit, strings.Replace(ruling, `"winner":0`, `"winner":1`, 1), "does not count: the ruling has a false signature", `"ruling":{"winner":null,"error":`, false},
		{golden.Read(t, published+"record-v1.hlr"), ruling, "does not count: the ruling is on another match", `"error":`, true},
	} {
		files := []string{filepath.Join(t.TempDir(), "m.hlr")}
		files = append(files, strings.TrimSuffix(files[0], "hlr")+"ruling")
		for i, content := range []string{c.record, c.ruling} {
			if err := os.WriteFile(files[i], []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		for want, asJSON := range map[string]bool{c.text: false, c.json: true} {
			var out strings.Builder
			err := Printer{Out: &out, JSON: asJSON}.Verify(files, new(atomic.Int64))
			if !strings.Contains(out.String(), want) || strings.Count(out.String(), "\n") != 1 || (err == nil) != c.valid {
				t.Errorf("printed %s want %s; error %v", &out, want, err)
			}
		}
	}
}

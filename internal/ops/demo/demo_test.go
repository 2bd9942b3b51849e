package demo

import (
	"io"
	"testing"

	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/ui/report"
)

// BenchmarkMatch is the place to profile all that a match costs.
func BenchmarkMatch(b *testing.B) {
	records, err := datadir.OpenRecords(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	config := Config{Matches: b.N, Records: records, Printer: report.Printer{Out: io.Discard, JSON: true}}
	if err := Run(b.Context(), config); err != nil {
		b.Fatal(err)
	}
}

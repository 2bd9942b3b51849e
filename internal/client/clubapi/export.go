package clubapi

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"

	"github.com/logic-highlow/highlow/internal/client/datadir"
)

const (
	// maxExport is more than the records of the largest tournament.
	maxExport      = 1 << 30
	maxExportFiles = 1 << 15
)

var exportName = regexp.MustCompile(`^[a-z][a-z0-9-]{0,60}\.(csv|hlr|ruling)$`)

// Export writes a tournament's files to a folder that is new or empty, and returns how many
// of them are records.
func (s *Session) Export(ctx context.Context, id, dir string) (records int, _ error) {
	if err := datadir.CheckEmpty(dir); err != nil {
		return 0, err
	}
	download, err := os.CreateTemp("", "highlow-*.zip")
	if err != nil {
		return 0, err
	}
	defer func() { _, _ = download.Close(), os.Remove(download.Name()) }()
	var size int64
	if err := s.send(ctx, http.MethodGet, "tournaments/"+id+"/records.zip", nil, func(body io.Reader) (err error) {
		size, err = io.Copy(download, io.LimitReader(body, maxExport))
		return err
	}); err != nil {
		return 0, cmp.Or(context.Cause(ctx), err)
	}
	archive, err := zip.NewReader(download, size)
	if err != nil {
		return 0, fmt.Errorf("the server's export is damaged: %w", err)
	}
	if err := checkExport(archive); err != nil {
		return 0, err
	}
	for _, file := range archive.File {
		if filepath.Ext(file.Name) == datadir.Extension {
			records++
		}
	}
	return records, os.CopyFS(dir, archive)
}

// checkExport does not trust the server with the disk. Package zip holds each file to its stated size.
func checkExport(archive *zip.Reader) error {
	var total uint64
	for _, file := range archive.File {
		total += min(file.UncompressedSize64, maxExport+1)
		if !exportName.MatchString(file.Name) || !file.Mode().IsRegular() || total > maxExport || len(archive.File) > maxExportFiles {
			return fmt.Errorf("the server's export is too large, or has a file that does not belong, at %.80q", file.Name)
		}
	}
	return nil
}

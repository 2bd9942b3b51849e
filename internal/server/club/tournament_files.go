package club

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/server/club/hall"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

func (c *Club) sendSheet(name string) route {
	return c.ofTournament(func(q *request, t *hall.Contest) (any, error) {
		if !q.allowedBy(c.limits.results) {
			return nil, errTooFast
		}
		q.attach(t.ID+"-"+name, "text/csv; charset=utf-8")
		_, _ = q.w.Write([]byte(hall.Sheets[name](new(t.Now().Show(&c.roster))))) // the caller has gone
		return nil, nil
	})
}

// sendRecords breaks the connection off if it fails halfway, so that nobody takes a part for the whole.
func (c *Club) sendRecords(q *request, t *hall.Contest) (any, error) {
	if c.down.Load() {
		return nil, errDown
	}
	if !q.allowedBy(c.limits.results) || !c.limits.downloads.Take(q.from, downloadsPerAddress) {
		return nil, errTooFast
	}
	defer c.limits.downloads.Release(q.from)
	_ = http.NewResponseController(q.w).SetWriteDeadline(time.Now().Add(copyTime)) // or the server's own stands
	q.attach(t.ID+"-records.zip", "application/zip")
	archive := zip.NewWriter(q.w)
	if c.writeRecords(q.Context(), t.Now(), archive) != nil || archive.Close() != nil {
		panic(http.ErrAbortHandler)
	}
	return nil, nil
}

func (c *Club) writeRecords(ctx context.Context, m *hall.Moment, archive *zip.Writer) (err error) {
	shown := m.Show(&c.roster)
	for name, sheet := range hall.Sheets {
		err = cmp.Or(err, addFile(archive, name, zip.Deflate, []byte(sheet(&shown))))
	}
	for round, tables := range m.Rounds {
		for _, table := range tables {
			if err != nil || table.Match == "" {
				continue
			}
			var kept store.Kept
			if kept, err = c.db.Kept(ctx, table.Match); kept.Ruling != nil {
				name := fmt.Sprintf("round-%02d-table-%03d", round+1, table.Number)
				record, damaged := kept.Record()
				err = cmp.Or(damaged, addFile(archive, name+datadir.Extension, zip.Store, record), addFile(archive, name+datadir.RulingExtension, zip.Store, kept.Ruling))
			}
		}
	}
	return err
}

func addFile(archive *zip.Writer, name string, method uint16, content []byte) error {
	w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: time.Now()})
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}

package club

import (
	"archive/zip"
	"cmp"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/export"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

const (
	maxBackup = 1 << 30
	// copyTime is for a backup, a restore or an export, in place of a request's usual limits.
	copyTime = time.Hour
)

func (c *Club) forAdmins(serve route) route {
	return c.loggedIn(func(q *request) (any, error) {
		if !q.player.Admin {
			return nil, store.Refuse(codeNotAdmin, "the host has not named this key as an admin")
		}
		return serve(q)
	})
}

func (c *Club) members(q *request) (any, error) {
	rated, sought := c.fresh(q), strings.TrimSpace(q.param("q"))
	var found []board.Member
	for _, p := range slices.Backward(rated.Players()) {
		p = c.roster.WithID(p.ID)
		if strings.HasPrefix(p.Key, sought) || strings.Contains(strings.ToLower(p.Name), strings.ToLower(sought)) {
			found = append(found, rated.Member(p))
		}
	}
	answer := cut(q, found)
	return answer, q.fault
}

func (c *Club) act(q *request) (any, error) {
	var a store.Action
	if q.read(&a, maxBody); a.Action == "admin" || a.Action == "unadmin" {
		q.complain("only the host names admins, by a command")
	}
	if q.fault != nil {
		return nil, q.fault
	}
	done, invitation, err := c.db.Do(q.Context(), q.player.Key, a)
	if err == nil {
		c.log.Info("an admin acted", "admin", done.Admin, "action", done.Action, "subject", done.Subject)
		c.catchUp(q.Context(), admitTime)
	}
	return invitation, err
}

func (c *Club) readLog(q *request) (any, error) {
	limit := q.limit()
	entries, err := c.db.Entries(q.Context(), int32(q.place()), limit+1)
	answer := map[string]any{"entries": entries[:min(len(entries), limit)]}
	if len(entries) > limit {
		answer["next"] = strconv.Itoa(int(entries[limit-1].ID))
	}
	return answer, cmp.Or(q.fault, err)
}

func (c *Club) copying(serve route) route {
	return func(q *request) (any, error) {
		control, until := http.NewResponseController(q.w), time.Now().Add(copyTime)
		_, _ = control.SetReadDeadline(until), control.SetWriteDeadline(until) // or the server's own stand
		release, err := take(q.Context(), c.limits.copies)
		if err != nil {
			return nil, err
		}
		defer release()
		return serve(q)
	}
}

// sendFile writes all of a file before it sends any, so that a failure can still be told.
func (c *Club) sendFile(q *request, action, extension, mediaType string, write func(path string) error) (any, error) {
	dir, err := os.MkdirTemp("", "highlow-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "club-"+time.Now().UTC().Format(time.DateOnly)+extension)
	if err := write(path); err != nil {
		return nil, err
	}
	_ = c.db.Note(q.Context(), q.player.Key, action) // a full disk is the time for a backup
	q.attach(filepath.Base(path), mediaType)
	http.ServeFile(q.w, q.Request, path)
	return nil, nil
}

func (c *Club) backup(q *request) (any, error) {
	return c.sendFile(q, "backup", ".db", "application/vnd.sqlite3", func(path string) error { return c.db.Backup(q.Context(), path) })
}

func (c *Club) restore(q *request) (any, error) {
	defer c.catchUp(q.Context(), readTime)
	return struct{}{}, c.db.Restore(q.Context(), q.player.Key, http.MaxBytesReader(q.w, q.Body, maxBackup), true)
}

func (c *Club) export(q *request) (any, error) {
	return c.sendFile(q, "export", ".zip", "application/zip", func(path string) error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		archive := zip.NewWriter(file)
		_, err = export.Write(q.Context(), c.db, func(name string, content []byte) error { return addFile(archive, name, zip.Deflate, content) })
		return cmp.Or(err, archive.Close(), file.Close())
	})
}

package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

// checkClub asks the server, which alone can tell whether it reaches its database.
func (e *exam) checkClub(ctx context.Context) (string, error) {
	body, err := e.get(ctx, "v1/club")
	if errors.Is(err, socket.StatusError(http.StatusNotFound)) {
		return "the server keeps none, so no match is rated", nil
	}
	if err != nil {
		return "", err
	}
	var club struct {
		Rated            *bool
		Players, Matches int
	}
	switch {
	case json.Unmarshal(body, &club) != nil || club.Rated == nil:
		return "", hint.With(errors.New("something else answers /v1/club"), passAll)
	case !*club.Rated:
		return "", hint.With(errors.New("its database is down or full, so no match is rated"), "the server's log gives the cause; it recovers by itself")
	}
	return fmt.Sprintf("its database answers, with %d players and %d rated matches", club.Players, club.Matches), nil
}

// checkDatabase has no time limit, as it reads all of a file.
func (e *exam) checkDatabase(ctx context.Context) (string, error) {
	db, err := store.OpenExisting(ctx, e.Database)
	if err != nil {
		return "", err
	}
	defer db.Close()
	return "it is sound, of this release, and takes a write", hint.With(db.Check(ctx), `make room for it; or if it is damaged, run "highlow club restore"`)
}

// Package doctor tries a server as two players would, and says what is broken
// and how to fix it. Start with [Examine].
package doctor

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
)

// DefaultTimeout is the time for each check.
const DefaultTimeout = 5 * time.Second

// Config says what to examine.
type Config struct {
	Server   string // the page's address
	Loopback bool   // send ICE traffic only to loopback
	Timeout  time.Duration

	Database string             // of the club, to be checked directly; may be ""
	Key      ed25519.PrivateKey // a member's, for a club that admits only those; may be nil
}

// A Status is how a check came out.
type Status string

// Only Broken means that some players are affected for certain.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Broken  Status = "broken"
	Skipped Status = "skipped"
)

// A Finding is the result of one check.
type Finding struct {
	Check  string `json:"check"`
	Status Status `json:"status"`
	Target string `json:"target,omitzero"` // the ICE server
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitzero"`
	MS     int64  `json:"ms"`
}

// Lines returns the finding in words.
func (f Finding) Lines() []string {
	line := fmt.Sprintf("%-8s %-10s %s", f.Status, f.Check, strings.TrimPrefix(f.Target+": "+f.Detail, ": "))
	if f.Fix == "" {
		return []string{line}
	}
	return []string{line, fmt.Sprintf("%-8s %-10s %s", "", "fix:", f.Fix)}
}

// A verdict is an error that is less than Broken.
type verdict struct {
	status Status
	detail string
}

func (v verdict) Error() string { return v.detail }

// A check returns what it saw work, or an error with a hint.
type check func(context.Context) (string, error)

type exam struct {
	Config
	route socket.Route // once the page has loaded, the one by which it did
	seats [2]*seat
}

func (e *exam) page() *url.URL {
	page, _ := url.Parse(e.route.Page() + "/") // a route has parsed it before
	return page
}

// Examine reports each finding as it is made. It fails only on a malformed
// address or a cancelled context.
func Examine(ctx context.Context, config Config, report func(Finding)) error {
	route, err := socket.NewRoute(config.Server)
	if err != nil {
		return err
	}
	e := &exam{Config: config, route: route}
	defer e.hangUp()
	tell := func(f Finding) Status {
		if ctx.Err() == nil {
			report(f)
		}
		return f.Status
	}
	step := func(name string, c check) Status { return tell(e.run(ctx, name, c)) }
	skip := func(why string) error {
		tell(Finding{Check: "paths", Status: Skipped, Detail: why})
		return context.Cause(ctx)
	}

	if config.Database != "" {
		step("database", func(context.Context) (string, error) { return e.checkDatabase(ctx) })
	}
	var unreachable bool
	step("page", func(ctx context.Context) (string, error) {
		detail, err := e.checkPage(ctx)
		unreachable = errors.Is(err, errUnreachable)
		return detail, err
	})
	if unreachable {
		return skip("the rest needs the server")
	}
	step("health", e.checkHealth)
	step("proxy", e.checkProxy)
	step("club", e.checkClub)
	if step("websocket", e.checkSocket); e.seats[1] == nil {
		return skip("the rest needs the WebSocket")
	}
	if step("pairing", e.checkPairing) != OK {
		return skip("the rest needs a pairing")
	}
	step("fallback", e.checkFallback)
	step("direct", e.checkDirect)
	for _, f := range e.checkICE(ctx) {
		tell(f)
	}
	return context.Cause(ctx)
}

func (e *exam) run(ctx context.Context, name string, c check) Finding {
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	began := time.Now()
	detail, err := c(ctx)
	f := Finding{Check: name, Status: OK, Detail: detail, MS: time.Since(began).Milliseconds()}
	if err != nil {
		f.Status, f.Detail, f.Fix = Broken, fmt.Sprintf("%.300s", err), hint.Of(err)
		if v, ok := errors.AsType[verdict](err); ok {
			f.Status = v.status
		}
	}
	return f
}

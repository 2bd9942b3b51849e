// Package hint attaches "what to try next" to an error, for the command line
// and the page to show under the error's own line.
package hint

import (
	"errors"
	"fmt"
)

type hinted struct {
	error
	hint string
}

func (h hinted) Unwrap() error { return h.error }

// With returns err with a hint. A nil err stays nil.
func With(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return hinted{err, fmt.Sprintf(format, args...)}
}

// Of returns the outermost hint on err, or "".
func Of(err error) string {
	h, _ := errors.AsType[hinted](err)
	return h.hint
}

// Package wait sleeps for no longer than a context lasts.
package wait

import (
	"context"
	"time"
)

// For returns nil after that long, or the context's cause as soon as it ends.
func For(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

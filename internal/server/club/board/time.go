package board

import "time"

// A Time is Unix seconds in a database, and RFC 3339 in JSON.
type Time int64

// Time returns it in UTC.
func (t Time) Time() time.Time { return time.Unix(int64(t), 0).UTC() }

// MarshalText implements [encoding.TextMarshaler].
func (t Time) MarshalText() ([]byte, error) { return t.Time().MarshalText() }

package daemon

import (
	"context"
	"log/slog"
	"maps"
	"slices"

	"go.uber.org/zap/zapcore"
)

// zapToSlog puts certmagic's lines in our log. Its progress is our debugging,
// and its own debugging, which quotes whole requests, is left out.
type zapToSlog struct{ log *slog.Logger }

func (z zapToSlog) Enabled(level zapcore.Level) bool { return level >= zapcore.InfoLevel }
func (z zapToSlog) Sync() error                      { return nil }

func (z zapToSlog) With(fields []zapcore.Field) zapcore.Core {
	return zapToSlog{z.log.With(attributes(fields)...)}
}

func (z zapToSlog) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if z.Enabled(entry.Level) {
		return checked.AddCore(entry, z)
	}
	return checked
}

func (z zapToSlog) Write(entry zapcore.Entry, fields []zapcore.Field) error {
	level := slog.LevelDebug
	if entry.Level >= zapcore.WarnLevel {
		level = slog.LevelWarn
	}
	z.log.Log(context.Background(), level, "ACME: "+entry.Message, attributes(fields)...)
	return nil
}

func attributes(fields []zapcore.Field) (list []any) {
	encoder := zapcore.NewMapObjectEncoder()
	for _, field := range fields {
		field.AddTo(encoder)
	}
	for _, key := range slices.Sorted(maps.Keys(encoder.Fields)) {
		list = append(list, slog.Any(key, encoder.Fields[key]))
	}
	return list
}

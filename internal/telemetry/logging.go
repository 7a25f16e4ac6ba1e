package telemetry

import (
	"io"
	"log/slog"
)

// LogConfig is the settings of the log.
type LogConfig struct {
	Level  slog.Level `default:"info" help:"debug, info, warn or error. At debug, every settled trip gets a line."`
	Format string     `default:"text" enum:"text,json" help:"text or json."`
}

// Logger writes to out. What the engine calls a flow is a trip here.
func (c LogConfig) Logger(out io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: c.Level, ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == "flow" {
			a.Key = "trip"
		}
		return a
	}}
	if c.Format == "json" {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}

package api

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
)

// Preference is the Prefer header of RFC 7240, of which only wait matters here.
type Preference struct {
	Prefer string `header:"Prefer" example:"wait=10" doc:"wait=N holds the answer until the trip is settled or N seconds (at most 60) have passed."`
}

// Resolve joins the header's lines, of which huma reads only the first.
func (p *Preference) Resolve(ctx huma.Context) []error {
	if lines := requestOf(ctx).Header["Prefer"]; len(lines) > 1 {
		p.Prefer = strings.Join(lines, ",")
	}
	return nil
}

// parseWait ignores what it cannot read, as the RFC asks.
func parseWait(header string) time.Duration {
	for preference := range strings.SplitSeq(header, ",") {
		preference, _, _ = strings.Cut(preference, ";")
		name, value, _ := strings.Cut(preference, "=")
		if !strings.EqualFold(strings.TrimSpace(name), "wait") {
			continue
		}
		seconds, err := strconv.ParseUint(strings.Trim(value, " \t\""), 10, 16)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return 0
		}
		return min(time.Duration(seconds)*time.Second, maxWait)
	}
	return 0
}

// patience returns a channel that closes when wait has passed, the client has gone or the service is stopping.
func (a *API) patience(ctx context.Context, wait time.Duration) (<-chan struct{}, func()) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	stop := context.AfterFunc(a.Draining, cancel)
	return ctx.Done(), func() {
		stop()
		cancel()
	}
}

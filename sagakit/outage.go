package sagakit

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// outagePause spaces the attempts to reach a store or broker that is down.
const outagePause = 500 * time.Millisecond

// pause waits before such an attempt, and reports false if ctx ends first.
func pause(ctx context.Context) bool {
	select {
	case <-time.After(outagePause):
		return true
	case <-ctx.Done():
		return false
	}
}

// outage logs when something goes down and when it is back, not each failure in between.
type outage struct{ down atomic.Bool }

func (o *outage) note(logger *slog.Logger, what string, err error) {
	switch down := err != nil; {
	case o.down.Load() == down || o.down.Swap(down) == down:
	case down:
		logger.Error(what+" cannot be used; work waits for it", "error", err.Error()) // some adapters' errors would print a stack
	default:
		logger.Info(what + " is back")
	}
}

func unavailable(err error) error {
	if errors.Is(err, store.ErrUnavailable) {
		return err
	}
	return nil
}

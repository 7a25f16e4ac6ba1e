package postgres

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

const clockEvery = time.Second

// clock follows the database's time by this machine's monotonic clock.
type clock struct {
	start  time.Time
	offset atomic.Int64 // the database's Unix nanoseconds at start
}

func (c *clock) now() time.Time { return time.Unix(0, c.offset.Load()).Add(time.Since(c.start)) }

func (c *clock) follow(ctx context.Context, db store.Store) {
	for {
		select {
		case <-time.After(clockEvery):
			_ = c.read(ctx, db) // in an outage it runs on by itself
		case <-ctx.Done():
			return
		}
	}
}

func (c *clock) read(ctx context.Context, db store.Store) error {
	return db.View(ctx, func(r store.Reader) error {
		asked := time.Now()
		reading, err := store.Value[time.Time](r.QueryRow("SELECT clock_timestamp()"))
		if err == nil {
			c.correct(reading, time.Since(asked))
		}
		return err
	})
}

// correct takes in a reading that is up to age old. It moves the clock no further than the reading proves,
// so a late answer does not set it back.
func (c *clock) correct(reading time.Time, age time.Duration) {
	earliest := reading.UnixNano() - int64(time.Since(c.start))
	c.offset.Store(min(max(c.offset.Load(), earliest), earliest+int64(age)))
}

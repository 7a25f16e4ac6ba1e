//go:build cgo

package sqlite

import (
	"context"
	"database/sql"
)

// checkpointEvery is in statements. It comes to a few checkpoints for each of SQLite's own.
const checkpointEvery = 5000

// checkpointer copies the log into the database file while the writer goes on. SQLite's own checkpoint, which stops
// the writer, then finds little left to copy.
type checkpointer struct {
	next    int
	due     chan struct{}
	stopped chan struct{}
}

func newCheckpointer(db *sql.DB) *checkpointer {
	c := &checkpointer{next: checkpointEvery, due: make(chan struct{}), stopped: make(chan struct{})}
	go func() {
		defer close(c.stopped)
		for range c.due {
			_, _ = db.ExecContext(context.Background(), "PRAGMA wal_checkpoint(PASSIVE)") // the writer does what this leaves
		}
	}()
	return c
}

// committed is told how many statements the writer has run in all. It never waits.
func (c *checkpointer) committed(statements int) {
	if statements < c.next {
		return
	}
	select {
	case c.due <- struct{}{}:
		c.next = statements + checkpointEvery
	default:
	}
}

func (c *checkpointer) close() {
	close(c.due)
	<-c.stopped
}

//go:build cgo

package sqlite

import (
	"context"
	"database/sql"
	"sync"
)

// checkpointEvery is in statements. It comes to a few checkpoints for each of SQLite's own.
const checkpointEvery = 5000

// checkpointer copies the log into the database file while the writer goes on. SQLite's own checkpoint, which stops
// the writer, then finds little left to copy.
type checkpointer struct {
	next  int
	due   chan struct{}
	close func() // waits for it to stop
}

func newCheckpointer(db *sql.DB) *checkpointer {
	due := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for range due {
			_, _ = db.ExecContext(context.Background(), "PRAGMA wal_checkpoint(PASSIVE)") // the writer does what this leaves
		}
	})
	return &checkpointer{next: checkpointEvery, due: due, close: sync.OnceFunc(func() {
		close(due)
		running.Wait()
	})}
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

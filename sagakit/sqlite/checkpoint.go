//go:build cgo

package sqlite

import (
	"context"
	"database/sql"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// checkpointEvery is in statements. It comes to a few checkpoints for each of SQLite's own.
	checkpointEvery = 5000
	idleAfter       = time.Second
)

// checkpointer copies the log into the database file while the writer goes on. SQLite's own checkpoint, which stops
// the writer, then finds little left to copy. It also empties an idle log, so that what was deleted is gone from there too.
type checkpointer struct {
	db         *sql.DB // never waits for a lock, because the writer would wait behind it
	statements atomic.Int64
	next       int64
	due        chan struct{}
	running    sync.WaitGroup
}

func newCheckpointer(path string) (*checkpointer, error) {
	db, err := sql.Open("sqlite3", dsn(path)+"_synchronous=FULL&_busy_timeout=0")
	if err != nil {
		return nil, err
	}
	c := &checkpointer{db: db, next: checkpointEvery, due: make(chan struct{})}
	c.running.Go(c.run)
	return c, nil
}

func (c *checkpointer) run() {
	ticker := time.NewTicker(idleAfter)
	defer ticker.Stop()
	for seen, emptied := int64(0), int64(-1); ; {
		select {
		case _, open := <-c.due:
			if !open {
				return
			}
			c.checkpoint("PASSIVE") // the writer does what this leaves
		case <-ticker.C:
			if now := c.statements.Load(); now != seen {
				seen = now
			} else if now != emptied && c.checkpoint("TRUNCATE") {
				emptied = now
			}
		}
	}
}

func (c *checkpointer) checkpoint(mode string) (done bool) {
	ctx := context.Background()
	conn, err := c.db.Conn(ctx)
	if err != nil {
		return false
	}
	defer conn.Close()
	var busy, frames, copied int
	if _, err = conn.ExecContext(ctx, fullSync); err == nil {
		err = conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint("+mode+")").Scan(&busy, &frames, &copied)
	}
	return err == nil && busy == 0
}

// committed is told how many statements a transaction has run. It never waits.
func (c *checkpointer) committed(statements int) {
	total := c.statements.Add(int64(statements))
	if total < c.next {
		return
	}
	select {
	case c.due <- struct{}{}:
		c.next = total + checkpointEvery
	default:
	}
}

func (c *checkpointer) close() error {
	close(c.due)
	c.running.Wait()
	return c.db.Close()
}

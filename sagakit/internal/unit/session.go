package unit

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// session is a unit's own transaction. Another goroutine keeps it open inside Store.Update, so that it can be ended
// on time even if the unit hangs.
type session struct {
	verdict chan error // ends the transaction
	outcome chan error // of Update
	overdue *time.Timer

	mu    sync.Mutex // held while tx is in use
	tx    store.Tx
	ended error // why tx may no longer be used
	rows  map[*func()]bool
}

var errEnded = errors.New("this transaction has ended")

func openSession(ctx context.Context, o Options) (*session, error) {
	s := &session{verdict: make(chan error, 1), outcome: make(chan error, 1), rows: map[*func()]bool{}}
	begun := make(chan store.Tx)
	go func() {
		s.outcome <- o.Share.within(ctx, func() error {
			return o.Store.Update(ctx, func(tx store.Tx) error {
				begun <- tx
				return <-s.verdict
			})
		})
	}()
	select {
	case s.tx = <-begun:
		s.setTimeout(o.Timeout)
		return s, nil
	case err := <-s.outcome:
		return nil, err
	}
}

func (s *session) setTimeout(limit time.Duration) {
	_ = s.use(func(tx store.Tx) error { // if it has ended, the next statement says so
		if tx.SetTimeout(limit); s.overdue != nil {
			s.overdue.Stop()
		}
		s.overdue = time.AfterFunc(limit, func() { s.end(fmt.Errorf("%w: its limit is %s", store.ErrTimeout, limit)) })
		return nil
	})
}

func (s *session) use(fn func(store.Tx) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended != nil {
		return s.ended
	}
	return fn(s.tx)
}

// end commits the transaction or, given a cause, undoes it. Only the first call counts.
func (s *session) end(cause error) {
	_ = s.use(func(store.Tx) error {
		s.overdue.Stop()
		for stop := range s.rows {
			(*stop)()
		}
		if s.ended = cause; cause == nil {
			s.ended = errEnded
		}
		s.verdict <- cause
		return nil
	})
}

// close is end for the unit itself, which learns what became of the transaction.
func (s *session) close(cause error) error {
	s.end(cause)
	return <-s.outcome
}

// query does not hold the transaction while the caller looks at a row, since the caller may hang there.
func (s *session) query(query string, args []any) iter.Seq2[store.Row, error] {
	return func(yield func(store.Row, error) bool) {
		next, stop := iter.Pull2(func(yield func(store.Row, error) bool) { s.tx.Query(query, args...)(yield) })
		defer func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			delete(s.rows, &stop)
			stop()
		}()
		for {
			row, more := sessionRow{session: s}, false
			err := s.use(func(store.Tx) (err error) {
				s.rows[&stop] = true
				row.Row, err, more = next()
				return err
			})
			if err != nil {
				yield(nil, err)
			}
			if err != nil || !more || !yield(row, nil) {
				return
			}
		}
	}
}

type sessionRow struct {
	store.Row
	session *session
}

func (r sessionRow) Scan(dest ...any) error {
	return r.session.use(func(store.Tx) error { return r.Row.Scan(dest...) })
}

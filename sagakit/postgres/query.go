package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

var (
	// placeholder matches a ? and, so that they can be passed over, quoted text and names.
	placeholder = regexp.MustCompile(`'[^']*'|"[^"]*"|\?`)
	numbered    sync.Map // query → the same with $1, $2, …
)

func replacePlaceholders(query, prefix string) string {
	n := 0
	return placeholder.ReplaceAllStringFunc(query, func(match string) string {
		if match != "?" {
			return match
		}
		n++
		return prefix + strconv.Itoa(n)
	})
}

func rebind(query string) string {
	known, ok := numbered.Load(query)
	if !ok {
		known, _ = numbered.LoadOrStore(query, replacePlaceholders(query, "$"))
	}
	return known.(string)
}

// classify separates what another try may cure from what is the statement's fault.
func classify(err error) error {
	failure, fromServer := errors.AsType[*pgconn.PgError](err)
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[net.Error](err)
	switch {
	case err == nil || errors.Is(err, context.Canceled):
		return err
	case fromServer && strings.HasPrefix(failure.Code, "40"): // a serialization failure or a deadlock
		return fmt.Errorf("%w: %w", store.ErrConflict, err)
	case unreachable, network, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, pgconn.ErrConnClosed),
		fromServer && outageCode.MatchString(failure.Code):
		return fmt.Errorf("%w: %w", store.ErrUnavailable, err)
	}
	return err
}

// outageCode matches connection faults, exhausted resources, shutdowns, I/O errors, lock and idle timeouts,
// and a server that has become a read-only standby.
var outageCode = regexp.MustCompile(`^(08|53|57|58|55P03|25P03|25006)`)

func iterate(rows pgx.Rows, err error, check func(error) error, yield func(store.Row, error) bool) {
	if err == nil {
		defer rows.Close()
		for rows.Next() {
			if !yield(rows, nil) {
				return
			}
		}
		err = rows.Err()
	}
	if err != nil {
		yield(nil, check(err))
	}
}

type poolReader struct {
	ctx  context.Context
	pool *pgxpool.Pool
}

func (r poolReader) QueryRow(query string, args ...any) store.Row {
	return store.First(r.Query(query, args...))
}

func (r poolReader) Query(query string, args ...any) iter.Seq2[store.Row, error] {
	return func(yield func(store.Row, error) bool) {
		rows, err := r.pool.Query(r.ctx, rebind(query), args...)
		iterate(rows, err, classify, yield)
	}
}

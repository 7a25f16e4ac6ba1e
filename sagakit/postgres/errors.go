package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	readOnly        = "25006"
	duplicate       = "23505"
	untranslatable  = "22P05"
	undefinedTable  = "42P01"
	undefinedColumn = "42703"
)

// The beginnings of SQLSTATE codes.
var (
	conflictCodes = []string{"40"}                      // a serialization failure or a deadlock
	timeoutCodes  = []string{"57014", "55P03", "25P03"} // of a statement, of a wait for a lock, and of an idle transaction
	// Connection faults, exhausted resources, shutdowns, I/O errors, and a server that has become a standby.
	outageCodes = []string{"08", "53", "57", "58", readOnly}
)

func serverError(err error) *pgconn.PgError {
	failure, _ := errors.AsType[*pgconn.PgError](err)
	return failure
}

func hasCode(err error, beginnings ...string) bool {
	failure := serverError(err)
	return failure != nil && slices.ContainsFunc(beginnings, func(code string) bool { return strings.HasPrefix(failure.Code, code) })
}

func isDuplicate(err error) bool { return hasCode(err, duplicate) }

// classify separates what another try may cure from what is the statement's fault.
func classify(err error, conn *pgx.Conn) error {
	_, badArgument := errors.AsType[pgx.ErrPreprocessingBatch](err) // pgx closes the connection over one
	switch {
	case err == nil:
		return nil
	case hasCode(err, conflictCodes...):
		return fmt.Errorf("%w: %w", store.ErrConflict, err)
	case hasCode(err, timeoutCodes...):
		return fmt.Errorf("%w: %w", store.ErrTimeout, err)
	case hasCode(err, untranslatable):
		return fmt.Errorf("the database's encoding is not UTF8, and cannot hold this text: %w", err)
	case hasCode(err, outageCodes...), isNetwork(err), conn.IsClosed() && !badArgument:
		return fmt.Errorf("%w: %w", store.ErrUnavailable, err)
	}
	return err
}

func isNetwork(err error) bool {
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, context.Canceled)
}

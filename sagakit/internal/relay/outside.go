package relay

import (
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// fromOutside is the target of a message that the application has put in the outbox with a transaction of its own.
const fromOutside = "outside"

// Exec runs a statement, whose placeholders are $1, $2 and so on, in the application's transaction.
type Exec func(statement string, args ...any) error

// PostFromOutside stores a message, and its line of history, for any engine to pass on.
func PostFromOutside(exec Exec, id, flow, payload string, line records.Line, now time.Time) error {
	if err := CheckForBroker(id, line.Kind, flow, payload); err != nil {
		return err
	}
	err := exec(records.InsertMessage, id, outboxName, flow, line.Kind, fromOutside, now.UnixMilli(), payload)
	if err != nil {
		return err
	}
	return exec(records.InsertChapter, flow, now.UnixMilli(), string(line.AppendTo(nil)))
}

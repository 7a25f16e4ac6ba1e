package ops

import (
	"context"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

// Message is a message, deadline or supplier job whose last attempt failed.
type Message struct {
	Owner    string    `json:"owner" doc:"The saga, handler or worker."`
	ID       string    `json:"id"`
	Flow     string    `json:"flow" doc:"The trip's id, if the work is about one trip."`
	Kind     string    `json:"kind,omitempty"`
	Error    string    `json:"error"`
	Attempts int       `json:"attempts"`
	RetryAt  time.Time `json:"retryAt,omitzero" doc:"Absent once it is parked."`
}

// AboutTrip reports whether Flow is a trip's id. A notice about a code, or a message that cannot be read, has a flow of its own.
func (m Message) AboutTrip() bool {
	return !strings.HasSuffix(m.Owner, ".broadcast") && m.Owner != "sagakit.unreadable"
}

// Messages is one page of them, oldest first.
type Messages struct {
	Messages []Message `json:"messages" nullable:"false"`
	Total    int       `json:"total" doc:"It stops at 10,000."`
	Next     string    `json:"next,omitempty"`
}

// Messages lists the work that failed or found no saga.
func (d *Desk) Messages(ctx context.Context, cursor string, limit int) (Messages, error) {
	id, owner, _ := strings.Cut(cursor, "~")
	failures, total, err := d.Engine.Failures(ctx, sagakit.Failure{ID: id, Owner: owner}, limit+1)
	page := Messages{Total: total}
	if len(failures) > limit {
		failures = failures[:limit]
		page.Next = failures[limit-1].ID + "~" + failures[limit-1].Owner
	}
	for _, failure := range failures {
		page.Messages = append(page.Messages, Message(failure))
	}
	return page, err
}

package ops

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tripsaga/tripsaga/sagakit"
)

const messageBatch = 200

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

// MessageAction is something that can be done to one failed message.
type MessageAction struct {
	Do func(ctx context.Context, owner, id string) error
	// onlyParked keeps "all" from taking what is still being retried, such as a customer's notification.
	onlyParked bool
}

// MessageActions returns them by verb.
func (d *Desk) MessageActions() map[string]MessageAction {
	return map[string]MessageAction{"retry": {Do: d.Engine.Retry}, "discard": {Do: d.Engine.Discard, onlyParked: true}}
}

// ForAllMessages applies act to every failed message that it suits, and counts them.
func (d *Desk) ForAllMessages(ctx context.Context, act MessageAction) (int, error) {
	var count atomic.Int64
	for cursor, more := "", true; more; {
		page, err := d.Messages(ctx, cursor, messageBatch)
		if err != nil {
			return 0, err
		}
		var batch errgroup.Group // at once, so that they share commits
		for _, m := range page.Messages {
			if act.onlyParked && !m.RetryAt.IsZero() {
				continue
			}
			batch.Go(func() error {
				err := act.Do(ctx, m.Owner, m.ID)
				if err == nil {
					count.Add(1)
				} else if errors.Is(err, sagakit.ErrNoFailure) || errors.Is(err, sagakit.ErrWrongAction) {
					return nil
				}
				return err
			})
		}
		if err := batch.Wait(); err != nil {
			return 0, err
		}
		cursor, more = page.Next, page.Next != ""
	}
	return int(count.Load()), nil
}

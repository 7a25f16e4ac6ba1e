package people

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// ErrDoneAlready means that a deed with that id has been recorded before.
var ErrDoneAlready = errors.New("this has been done already")

// Deed is one thing that an operator did. It quotes no note and no customer, so that erasing a trip need not touch it.
type Deed struct {
	At     time.Time `json:"at"`
	Actor  string    `json:"actor"`
	Action string    `json:"action"`
	id     string
}

// Trail is one page of deeds, newest first.
type Trail struct {
	Entries []Deed `json:"entries" nullable:"false"`
	Next    string `json:"next,omitempty" doc:"The cursor of the next page; absent on the last one."`
}

// Record stores a deed in the transaction that does it. So a form that carries its deed's id is safe to submit twice.
func Record(tx *sagakit.Tx, id, actor, action string) error {
	added, err := tx.Exec("INSERT INTO people_audit (id, at, actor, action) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", id, tx.Now().UnixMilli(), actor, action)
	if err == nil && added == 0 {
		return ErrDoneAlready
	}
	return err
}

// Note records what the context's operator has just done outside any transaction of ours. If it cannot be stored, it is logged.
func (o *Office) Note(ctx context.Context, action string) {
	id, actor := sagakit.NewID(), Actor(ctx)
	err := o.engine.Update(context.WithoutCancel(ctx), "", func(tx *sagakit.Tx) error { return Record(tx, id, actor, action) })
	if err != nil {
		o.logger.Error("an operator's action is missing from the audit trail", "actor", actor, "action", action, "error", err)
	}
}

// Trail returns up to limit of the deeds that follow the cursor.
func (o *Office) Trail(ctx context.Context, cursor string, limit int) (page Trail, err error) {
	before := int64(math.MaxInt64)
	millis, id, _ := strings.Cut(cursor, ".")
	if cursor != "" {
		if before, err = strconv.ParseInt(millis, 10, 64); err != nil || !trip.Storable(id) {
			return page, trip.InvalidError{Field: "cursor", Cause: "expected the value of next from an earlier page"}
		}
	}
	err = o.engine.View(ctx, func(db store.Reader) (err error) {
		rows := db.Query("SELECT id, at, actor, action FROM people_audit WHERE (at, id) < (?, ?) ORDER BY at DESC, id DESC LIMIT ?", before, id, limit+1)
		page.Entries, err = store.Collect(rows, func(row store.Row) (d Deed, err error) {
			var at int64
			err = row.Scan(&d.id, &at, &d.Actor, &d.Action)
			d.At = trip.FromMillis(at)
			return d, err
		})
		return err
	})
	if len(page.Entries) > limit {
		last := page.Entries[limit-1]
		page.Entries, page.Next = page.Entries[:limit], fmt.Sprint(last.At.UnixMilli(), ".", last.id)
	}
	return page, err
}

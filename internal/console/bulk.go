package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/sagakit"
	engineconsole "github.com/tripsaga/tripsaga/sagakit/console"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	bulkRead        = 250
	bulkConcurrency = 16
)

// bulk is one command for each trip that a filter matches. It reaches the trips that were reviewed, and no later ones.
type bulk struct {
	verb, past string
	// weigh says whether it applies to a trip, and what the customer then gets, if that is known.
	weigh   func(t *trip.Trip, now time.Time) (applies bool, refund *int64)
	command func(action trip.Action, refund *int64) sagakit.Message
	effect  string
}

var bulks = map[string]bulk{
	"retry": {
		verb: "Retry", past: "Retried", effect: "Each of their calls that is waiting, or was refused, is made now.",
		weigh:   func(t *trip.Trip, _ time.Time) (bool, *int64) { return true, new(resent(t)) },
		command: func(action trip.Action, _ *int64) sagakit.Message { return trip.Retry{Action: action} },
	},
	"cancel": {
		verb: "Cancel", past: "Cancelled", effect: "All their legs are released.",
		weigh: func(t *trip.Trip, now time.Time) (bool, *int64) {
			quote, err := t.Quote(nil, now)
			return err == nil, quote.Refund
		},
		command: func(action trip.Action, refund *int64) sagakit.Message {
			return trip.CallOff{Action: action, CancelTerms: trip.CancelTerms{ExpectRefund: refund}}
		},
	},
}

func (c *console) actOnAll(w http.ResponseWriter, r *http.Request) error {
	b, known := bulks[r.PathValue("action")]
	if !known {
		return errNoPage
	}
	filter, description := filterOf(r.URL.Query())
	return c.follow(w, r, procedure{
		Title: b.verb + " them all", Target: description, Back: "/console/trips?" + r.URL.RawQuery,
		review: func(ctx context.Context, _ url.Values) (review, error) { return c.reviewAll(ctx, b, filter) },
		carryOut: func(ctx context.Context, values url.Values, ticket string) (engineconsole.Notice, error) {
			return c.carryOutAll(context.WithoutCancel(ctx), b, values, ticket)
		},
	})
}

// tally adds up what a bulk action comes to.
type tally struct {
	subjects []string // each a trip's id, and its refund if that is known
	refunds  map[string]int64
	unquoted int
}

func (t *tally) add(id string, of *trip.Trip, refund *int64) {
	if refund != nil {
		id, t.refunds[of.Currency] = fmt.Sprint(id, ".", *refund), t.refunds[of.Currency]+*refund
	} else if of.Paid() {
		t.unquoted++
	}
	t.subjects = append(t.subjects, id)
}

func (c *console) reviewAll(ctx context.Context, b bulk, filter tripstore.Filter) (r review, err error) {
	ids, err := c.Trips.Matching(ctx, filter)
	if len(ids) > tripstore.MaxMatches {
		return r, fmt.Errorf("%w: more than %s trips match, so narrow the filter", trip.ErrWrongState, count(tripstore.MaxMatches))
	}
	sum := tally{refunds: map[string]int64{}}
	for batch := range slices.Chunk(ids, bulkRead) {
		err = cmp.Or(err, c.Engine.View(ctx, func(db store.Reader) error {
			trips, err := c.Desk.Sagas.Trips(db, batch)
			for id, t := range trips {
				if applies, refund := b.weigh(&t.Trip, c.Engine.Now()); applies {
					sum.add(id, &t.Trip, refund)
				}
			}
			return err
		}))
	}
	if err == nil && len(sum.subjects) == 0 {
		err = fmt.Errorf("%w: no trip that matches can be %s", trip.ErrWrongState, strings.ToLower(b.past))
	}
	return review{Effects: sum.describe(b, len(ids)), Subjects: strings.Join(sum.subjects, " ")}, err
}

func (t *tally) describe(b bulk, matches int) []string {
	effects := []string{fmt.Sprintf("Trips to %s: %s. %s", strings.ToLower(b.verb), count(len(t.subjects)), b.effect)}
	for _, currency := range slices.Sorted(maps.Keys(t.refunds)) {
		if t.refunds[currency] > 0 {
			effects = append(effects, "Customers are refunded "+trip.Amount{Amount: t.refunds[currency], Currency: currency}.String()+" in all.")
		}
	}
	if t.unquoted > 0 {
		effects = append(effects, "Trips whose refund follows the rules, and cannot be quoted before their suppliers answer: "+count(t.unquoted)+".")
	}
	if passed := matches - len(t.subjects); passed > 0 {
		effects = append(effects, "Trips that match but have ended or been called off, and are left alone: "+count(passed)+".")
	}
	return effects
}

// carryOutAll records each trip by itself, so that a second submission finishes what a first one could not.
func (c *console) carryOutAll(ctx context.Context, b bulk, values url.Values, ticket string) (engineconsole.Notice, error) {
	form, actor := answers{Values: values}, people.Actor(ctx)
	note, subjects := form.text("note", maxNote), strings.Fields(form.text("subjects", maxFormBytes))
	if form.err != nil {
		return engineconsole.Notice{}, form.err
	}
	var reached atomic.Int64
	var together errgroup.Group
	together.SetLimit(bulkConcurrency)
	for _, subject := range subjects {
		id, quoted, _ := strings.Cut(subject, ".")
		var refund *int64
		if amount, err := strconv.ParseInt(quoted, 10, 64); err == nil {
			refund = &amount
		}
		together.Go(func() error {
			err := c.Engine.Update(ctx, id, func(tx *sagakit.Tx) error {
				if err := people.Record(tx, ticket+id, actor, b.verb+" a list, trip "+id); err != nil {
					return err
				}
				t, err := c.Facade.Sagas.ByTripID(tx, id)
				if err != nil {
					return err
				} else if applies, now := b.weigh(t, tx.Now()); !applies || refund != nil && (now == nil || *now != *refund) {
					return trip.ErrWrongState
				}
				return c.Facade.Dispatch(tx, b.command(trip.Action{TripID: id, By: actor, Remark: note}, refund))
			})
			if err == nil || errors.Is(err, people.ErrDoneAlready) {
				reached.Add(1)
			} else if !errors.Is(err, trip.ErrWrongState) && !errors.Is(err, trip.ErrNotFound) {
				return err
			}
			return nil
		})
	}
	err := together.Wait()
	text := fmt.Sprintf("%s %s of %s.", b.past, count(int(reached.Load())), count(len(subjects)))
	switch {
	case err != nil:
		c.Logger.Warn("an action on a list of trips was cut short", "error", err)
		return nothing(text + " The database failed for some of the rest, so do it again."), nil
	case int(reached.Load()) < len(subjects):
		return nothing(text + " The rest had changed since the review, and were left alone."), nil
	}
	return done(text), nil
}

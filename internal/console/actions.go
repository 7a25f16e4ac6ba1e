package console

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

const (
	maxNote    = 2000
	maxMinutes = 365 * 24 * 60
)

func (c *console) actOnTrip(w http.ResponseWriter, r *http.Request) error {
	id, verb := r.PathValue("id"), r.PathValue("action")
	command, err := c.tripCommand(id, verb, r.PostForm)
	if err == nil {
		err = c.Facade.Execute(r.Context(), id, command)
	}
	if err != nil {
		return err
	}
	return done(w, r, "/console/trips/"+id, verb)
}

func (c *console) tripCommand(id, verb string, form url.Values) (sagakit.Message, error) {
	note, err := text(form, "note", maxNote)
	if err != nil {
		return nil, err
	}
	action := trip.Action{TripID: id, Remark: note}
	switch verb {
	case "cancel":
		return trip.CallOff{Action: action}, nil
	case "retry":
		return trip.Retry{Action: action}, nil
	case "resolve":
		resolution := trip.Resolution{Part: form.Get("leg"), Outcome: trip.Outcome(form.Get("outcome"))}
		if strings.TrimSpace(form.Get("fee")) != "" {
			resolution.Fee = new(int64)
			*resolution.Fee, err = number(form, "fee", trip.MaxAmount)
		}
		return trip.Resolve{Action: action, Resolution: resolution}, err
	case "deadline":
		minutes, err := number(form, "minutes", maxMinutes)
		if minutes == 0 {
			err = cmp.Or[error](err, trip.InvalidError{Field: "minutes", Cause: "expected at least 1"})
		}
		return trip.MoveDeadline{Action: action, To: c.Engine.Now().Add(time.Duration(minutes) * time.Minute)}, err
	}
	return nil, errNoPage
}

func text(form url.Values, field string, limit int) (string, error) {
	value := strings.TrimSpace(form.Get(field))
	if !trip.Storable(value) || utf8.RuneCountInString(value) > limit {
		return "", trip.InvalidError{Field: field, Cause: "expected text of at most " + strconv.Itoa(limit) + " characters"}
	}
	return value, nil
}

// number reads an empty field as 0.
func number(form url.Values, field string, limit int64) (int64, error) {
	n, err := strconv.ParseInt(cmp.Or(strings.TrimSpace(form.Get(field)), "0"), 10, 64)
	if err != nil || n < 0 || n > limit {
		return 0, trip.InvalidError{Field: field, Cause: "expected a whole number from 0 to " + strconv.FormatInt(limit, 10)}
	}
	return n, nil
}

func (c *console) actOnSupplier(w http.ResponseWriter, r *http.Request) (err error) {
	name, verb := r.PathValue("supplier"), r.PathValue("action")
	switch verb {
	case "pause", "resume":
		err = c.Desk.Pause(r.Context(), name, verb == "pause")
	case "drop":
		var code string
		if code, err = text(r.PostForm, "code", 128); err == nil {
			err = c.Desk.Drop(r.Context(), name, code)
		}
	default:
		err = errNoPage
	}
	if err != nil {
		return err
	}
	return done(w, r, "/console", verb)
}

package console

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

const pageSize = 50

var errBadQuery = errors.New("the address cannot be read")

type overviewPage struct {
	Sagas    []counted
	Backlogs []sagakit.Backlog // those with something to say
	Failures int
	Broker   error
}

type counted struct {
	Name   string
	Counts []sagakit.Count
}

func (c *console) overview(w http.ResponseWriter, r *http.Request) (err error) {
	p := overviewPage{Broker: c.engine.BrokerErr()}
	for _, sagas := range c.engine.Sagas() {
		counts, err := sagas.Counts(r.Context())
		if err != nil {
			return err
		}
		p.Sagas = append(p.Sagas, counted{sagas.Name(), counts})
	}
	if p.Backlogs, err = c.engine.Backlogs(r.Context()); err != nil {
		return err
	}
	p.Backlogs = slices.DeleteFunc(p.Backlogs, func(b sagakit.Backlog) bool { return b.Due == 0 && !b.Paused && !b.Unserved })
	if _, p.Failures, err = c.engine.Failures(r.Context(), sagakit.Failure{}, 0); err != nil {
		return err
	}
	return render(c, w, r, Page{Status: http.StatusOK, Section: "sagas", Title: "Sagas"}, "overview", p)
}

func (c *console) sagasOf(r *http.Request) (*sagakit.Sagas, error) {
	for _, sagas := range c.engine.Sagas() {
		if sagas.Name() == r.FormValue("saga") {
			return sagas, nil
		}
	}
	return nil, errNoPage
}

type listPage struct {
	Saga, State, Ended, Idle string
	Sagas                    []sagakit.Summary
	Next                     string
	Diagram                  []box
}

func (c *console) list(w http.ResponseWriter, r *http.Request) error {
	sagas, err := c.sagasOf(r)
	if err != nil {
		return err
	}
	p := listPage{Saga: sagas.Name(), State: r.FormValue("state"), Ended: r.FormValue("ended"), Idle: strings.TrimSpace(r.FormValue("idle"))}
	filter := sagakit.Filter{State: p.State, Ended: p.Ended != "", Cursor: r.FormValue("cursor"), Limit: pageSize + 1}
	if filter.IdleFor, err = time.ParseDuration(p.Idle); err != nil && p.Idle != "" {
		return fmt.Errorf("%w: expected a time such as 30m or 48h, and got %q", errBadQuery, p.Idle)
	}
	if p.Sagas, err = sagas.List(r.Context(), filter); err != nil {
		return err
	}
	if p.Diagram = draw(sagas.Diagram(), p.State); len(p.Sagas) > pageSize {
		p.Sagas, p.Next = p.Sagas[:pageSize], p.Sagas[pageSize-1].Cursor
	}
	return render(c, w, r, Page{Status: http.StatusOK, Section: "sagas", Title: p.Saga}, "list", p)
}

type sagaPage struct {
	sagakit.Details
	Saga, Indented string
	Cancels        bool
	History        []sagakit.Entry
	Diagram        []box
}

func (c *console) saga(w http.ResponseWriter, r *http.Request) error {
	sagas, err := c.sagasOf(r)
	if err != nil {
		return err
	}
	p := sagaPage{Saga: sagas.Name()}
	if p.Details, err = sagas.Inspect(r.Context(), r.FormValue("id")); err != nil {
		return err
	}
	if p.History, err = c.engine.History(r.Context(), p.Flow); err != nil {
		return err
	}
	var state bytes.Buffer
	if err := json.Indent(&state, p.JSON, "", "  "); err != nil {
		return err
	}
	p.Indented, p.Cancels, p.Diagram = state.String(), sagas.Cancels() && !p.Ended, draw(sagas.Diagram(), p.State)
	return render(c, w, r, Page{Status: http.StatusOK, Section: "sagas", Title: p.Saga + " " + p.ID}, "saga", p)
}

func (c *console) cancel(w http.ResponseWriter, r *http.Request) error {
	sagas, err := c.sagasOf(r)
	if err == nil {
		err = sagas.Cancel(r.Context(), r.FormValue("id"), r.FormValue("reason"))
	}
	if err == nil {
		http.Redirect(w, r, c.url("/sagas/one", "saga", sagas.Name(), "id", r.FormValue("id")), http.StatusSeeOther)
	}
	return err
}

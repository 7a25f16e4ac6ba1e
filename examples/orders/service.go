package main

import (
	"database/sql"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/tripsaga/tripsaga/examples/orders/shop"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// service offers a change and its revert over HTTP. It remembers each order, because requests can repeat
// and a revert can overtake the request that it reverts.
type service struct {
	engine   *sagakit.Engine
	do, undo func(store.Tx, shop.Order) error
}

type status string

const (
	unseen   status = ""
	applied  status = "applied"
	reverted status = "reverted"
)

// transition changes what an order's status stands for, and returns the new status.
type transition func(tx store.Tx, order shop.Order, before status) (status, error)

func (s service) route(mux *http.ServeMux) {
	mux.Handle("POST /apply/{id}", s.handler(s.apply))
	mux.Handle("POST /revert/{id}", s.handler(s.revert))
}

func (s service) apply(tx store.Tx, order shop.Order, before status) (status, error) {
	switch before {
	case unseen:
		return applied, s.do(tx, order)
	case reverted:
		return reverted, shop.Refusal("already reverted")
	}
	return applied, nil
}

func (s service) revert(tx store.Tx, order shop.Order, before status) (status, error) {
	if before == applied {
		return reverted, s.undo(tx, order)
	}
	return reverted, nil
}

func (s service) handler(change transition) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var order shop.Order
		if err := json.NewDecoder(r.Body).Decode(&order); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		id := r.PathValue("id")
		err := s.engine.Update(r.Context(), id, func(tx *sagakit.Tx) error { return change.record(tx, id, order) })
		if refusal, ok := errors.AsType[shop.Refusal](err); ok {
			http.Error(w, refusal.Error(), http.StatusConflict)
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}
}

func (change transition) record(tx store.Tx, id string, order shop.Order) error {
	before, err := store.Value[status](tx.QueryRow("SELECT status FROM requests WHERE order_id = ?", id))
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	after, err := change(tx, order, before)
	if err != nil {
		return err
	}
	_, err = tx.Exec("INSERT INTO requests VALUES (?, ?) ON CONFLICT DO UPDATE SET status = excluded.status", id, after)
	return err
}

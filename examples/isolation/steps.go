package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/steps"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// memory is a saga's data.
type memory struct{ Seen int }

func (s saga) steps(engine *sagakit.Engine) []steps.Part[memory] {
	var parts []steps.Part[memory]
	for _, op := range s.operations {
		step := steps.FuncWithReply(op.name, func(ctx context.Context, id string, m memory) (int, error) {
			return commit(ctx, engine, id, m, op.name, op.do)
		}, func(m *memory, balance int) { m.Seen = balance })
		if op.undo != nil {
			step = step.Undo(func(ctx context.Context, id string, m memory) error {
				_, err := commit(ctx, engine, id, m, "undo "+op.name, ifCommitted(op.name, op.undo))
				return err
			})
		}
		parts = append(parts, step)
	}
	return parts
}

// commit runs an action in one transaction, and prints how it went. The journal makes it safe to repeat.
func commit(ctx context.Context, engine *sagakit.Engine, id string, m memory, step string, act action) (balance int, err error) {
	err = engine.Update(ctx, id, func(tx *sagakit.Tx) (err error) {
		t := turn{tx, id, m.Seen}
		if balance, err = t.balanceAfter(step); !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if err := act(t); err != nil {
			return err
		}
		if balance, err = t.balance(); err != nil {
			return err
		}
		return t.update("INSERT INTO journal VALUES (?, ?, ?)", id, step, balance)
	})
	if err != nil {
		fmt.Printf("  %-10s %s: failed, %v\n", id, step, err)
		return 0, err
	}
	fmt.Printf("  %-10s %s: balance %d\n", id, step, balance)
	return balance, nil
}

// ifCommitted guards an undo, which is also called for a step whose outcome is unknown.
func ifCommitted(step string, undo action) action {
	return func(t turn) error {
		switch _, err := t.balanceAfter(step); {
		case errors.Is(err, sql.ErrNoRows):
			return nil
		case err != nil:
			return err
		}
		return undo(t)
	}
}

func (t turn) balanceAfter(step string) (int, error) {
	return store.Value[int](t.QueryRow("SELECT balance FROM journal WHERE saga = ? AND step = ?", t.saga, step))
}

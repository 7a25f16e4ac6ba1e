// Package commands is the façade through which the API and the saga tell modules what to do.
package commands

import (
	"context"
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit"
)

// OperatorEntry marks what a person did in a trip's history.
const OperatorEntry sagakit.EntryType = "operator"

// ByOperator is a command that only an operator gives.
type ByOperator interface{ ByOperator() }

// Facade routes each command to its one handler.
type Facade struct {
	engine   *sagakit.Engine
	handlers map[string]func(*sagakit.Tx, sagakit.Message) error
}

// New returns a façade with no handlers.
func New(engine *sagakit.Engine) *Facade {
	return &Facade{engine: engine, handlers: map[string]func(*sagakit.Tx, sagakit.Message) error{}}
}

// Handle makes handle the handler of C.
func Handle[C sagakit.Message](f *Facade, handle func(*sagakit.Tx, C) error) {
	var zero C
	if _, taken := f.handlers[zero.Kind()]; taken {
		panic("commands: two handlers for " + zero.Kind())
	}
	f.handlers[zero.Kind()] = func(tx *sagakit.Tx, command sagakit.Message) error { return handle(tx, command.(C)) }
}

// Dispatch runs a command inside the caller's transaction. A handler only writes what is wanted;
// calls to suppliers follow after the commit.
func (f *Facade) Dispatch(tx *sagakit.Tx, command sagakit.Message) error {
	handle, ok := f.handlers[command.Kind()]
	if !ok {
		return fmt.Errorf("nothing handles the command %s", command.Kind())
	}
	entry := sagakit.CommandEntry
	if _, ok := command.(ByOperator); ok {
		entry = OperatorEntry
	}
	tx.Record(entry, command)
	return handle(tx, command)
}

// Execute runs commands about one trip in a transaction of their own, and returns once it is on disk.
func (f *Facade) Execute(ctx context.Context, tripID string, commands ...sagakit.Message) error {
	return f.engine.Update(ctx, tripID, func(tx *sagakit.Tx) error {
		for _, command := range commands {
			if err := f.Dispatch(tx, command); err != nil {
				return err
			}
		}
		return nil
	})
}

// Package commands is the façade through which the API and the saga tell the modules what to do. list.go has every command.
package commands

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"golang.org/x/sync/semaphore"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/sagakit"
)

// OperatorEntry marks what a person did in a trip's history.
const OperatorEntry sagakit.EntryType = "operator"

// Sagas is where a request finds the trip whose rules it is checked against.
type Sagas interface {
	ByTripID(tx *sagakit.Tx, tripID string) (*trip.Trip, error)
}

// Modules is who handles the commands.
type Modules struct {
	Sagas    Sagas
	Trips    *tripstore.Store
	Bookings *booking.Module
	Payments *payment.Module
	// Sandboxed names the suppliers that the sandbox stands in for.
	Sandboxed []string
}

// Facade routes each command to its one handler.
type Facade struct {
	Modules
	engine    *sagakit.Engine
	handlers  map[reflect.Type]handler
	admission admission
}

type handler func(*sagakit.Tx, sagakit.Message) error

type route struct {
	command reflect.Type
	handler handler
}

func handle[C sagakit.Message](h func(*sagakit.Tx, C) error) route {
	return route{reflect.TypeFor[C](), func(tx *sagakit.Tx, command sagakit.Message) error { return h(tx, command.(C)) }}
}

// New returns a façade that handles nothing until Open. The SagaManager needs it before the modules exist.
func New(engine *sagakit.Engine) *Facade {
	return &Facade{engine: engine, handlers: map[reflect.Type]handler{}, admission: admission{storing: semaphore.NewWeighted(maxStoring)}}
}

// Open checks that every command has exactly one handler.
func (f *Facade) Open(modules Modules) error {
	if modules.Sagas == nil || modules.Trips == nil || modules.Bookings == nil || modules.Payments == nil {
		return errors.New("the façade lacks a module, whose commands would have no handler")
	}
	f.Modules = modules
	for _, r := range f.list() {
		if f.handlers[r.command] != nil {
			return fmt.Errorf("the command %s has two handlers", r.command)
		}
		f.handlers[r.command] = r.handler
	}
	return nil
}

// Dispatch runs a command inside the caller's transaction. A handler only writes what is wanted;
// calls to suppliers follow after the commit.
func (f *Facade) Dispatch(tx *sagakit.Tx, command sagakit.Message) error {
	handle := f.handlers[reflect.TypeOf(command)]
	if handle == nil {
		return fmt.Errorf("nothing handles the command %s", command.Kind())
	}
	entry := sagakit.CommandEntry
	if _, byOperator := command.(sagakit.Attributed); byOperator {
		entry = OperatorEntry
	}
	tx.Record(entry, command)
	return handle(tx, command)
}

// Execute runs a command about one trip in a transaction of its own, and returns once it is on disk.
func (f *Facade) Execute(ctx context.Context, tripID string, command sagakit.Message) error {
	return f.engine.Update(ctx, tripID, func(tx *sagakit.Tx) error { return f.Dispatch(tx, command) })
}

// Package example is the set-up that the packages' Example functions share.
package example

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
)

// Path returns the path of a database that does not exist yet, and what removes it.
func Path() (path string, remove func()) {
	dir, err := os.MkdirTemp("", "sagakit-example-")
	PanicOn(err)
	return filepath.Join(dir, "example.db"), func() { PanicOn(os.RemoveAll(dir)) }
}

// Engine returns an engine that has not started, on a database that stop removes.
func Engine() (engine *sagakit.Engine, stop func()) {
	path, remove := Path()
	db, err := sqlite.Open(context.Background(), path)
	PanicOn(err)
	engine = sagakit.New(db, sagakit.Config{})
	return engine, func() {
		defer remove()
		PanicOn(errors.Join(engine.Stop(context.Background()), db.Close()))
	}
}

// PanicOn stands where a program would handle the error.
func PanicOn(err error) {
	if err != nil {
		panic(err)
	}
}

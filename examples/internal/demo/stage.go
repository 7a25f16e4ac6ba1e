package demo

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/ThreeDotsLabs/watermill/pubsub/gochannel"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Stage is the running participants of a scene, joined by a GoChannel that stands in for a broker.
type Stage struct {
	dir     string
	hub     *gochannel.GoChannel
	members []member
}

type member struct {
	Participant
	db     store.Store
	engine *sagakit.Engine
}

// Engine returns the engine of a participant, who must be in the cast.
func (s *Stage) Engine(name string) *sagakit.Engine {
	for _, m := range s.members {
		if m.Name == name {
			return m.engine
		}
	}
	panic("the cast has no " + name)
}

func (s *Stage) join(ctx context.Context, p Participant, migrations fs.FS) error {
	var schemas []store.Schema
	for _, table := range p.Tables {
		schemas = append(schemas, store.Schema{Name: table, FS: migrations, Dir: path.Join("schema", table)})
	}
	db, err := sqlite.Open(ctx, filepath.Join(s.dir, p.Name+".db"), schemas...)
	if err != nil {
		return err
	}
	engine := sagakit.New(db, sagakit.Config{
		Broker: sagakit.Broker{Publisher: s.hub, Subscriber: s.hub, Topic: "stage"},
		// Some stories provoke retries, which should be quick and quiet.
		Retry:  sagakit.Backoff{Min: 10 * time.Millisecond, Max: time.Second},
		Logger: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	})
	s.members = append(s.members, member{p, db, engine})
	p.Register(engine)
	return engine.Start()
}

func (s *Stage) close(ctx context.Context) error {
	var errs []error
	for _, m := range s.members {
		errs = append(errs, m.engine.Stop(ctx), m.db.Close())
	}
	return errors.Join(append(errs, s.hub.Close())...)
}

// Package demo is the plumbing that the examples share: it opens their participants, waits, and prints.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"time"

	"github.com/ThreeDotsLabs/watermill/pubsub/gochannel"

	"github.com/tripsaga/tripsaga/sagakit"
)

const sceneTimeout = 30 * time.Second

// Scene is one story, played on fresh databases.
type Scene struct {
	Title string
	// Schemas holds the migrations of each table, in schema/<table>.
	Schemas fs.FS
	Cast    []Participant
	Play    func(context.Context, *Stage) error
}

// Participant is a service with an engine and a SQLite database of its own.
type Participant struct {
	Name     string
	Tables   []string
	Register func(*sagakit.Engine)
}

// Main plays each scene and prints the rows that it leaves. It exits on the first error.
func Main(scenes ...Scene) {
	for i, scene := range scenes {
		if i > 0 {
			fmt.Println()
		}
		fmt.Println("==", scene.Title)
		if err := scene.run(); err != nil {
			log.Fatalf("%s: %v", scene.Title, err)
		}
	}
}

func (s Scene) run() (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), sceneTimeout)
	defer cancel()
	dir, err := os.MkdirTemp("", "sagakit-example-")
	if err != nil {
		return err
	}
	stage := &Stage{dir: dir, hub: gochannel.NewGoChannel(gochannel.Config{}, nil)}
	defer func() { err = errors.Join(err, stage.close(ctx), os.RemoveAll(dir)) }()

	for _, p := range s.Cast {
		if err := stage.join(ctx, p, s.Schemas); err != nil {
			return err
		}
	}
	if err := s.Play(ctx, stage); err != nil {
		return err
	}
	return stage.printRows(ctx)
}

// Command embedded puts sagakit into a service that has its own PostgreSQL pool, transactions and sqlc queries.
//
//	go run ./examples/embedded postgres://…/an_empty_database
package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tripsaga/tripsaga/examples/embedded/db"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/postgres"
)

//go:generate sqlc generate

//go:embed schema.sql
var schema string

func main() {
	if len(os.Args) != 2 {
		log.Fatal("expected the URL of an empty PostgreSQL database")
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, url string) (err error) {
	pool, err := pgxpool.New(ctx, url)
	if err != nil {
		return err
	}
	defer pool.Close()
	if _, err := pool.Exec(ctx, schema); err != nil {
		return err
	}
	if err := postgres.Migrate(ctx, pool); err != nil {
		return err
	}
	sagaStore, err := postgres.FromPool(ctx, pool)
	if err != nil {
		return err
	}
	engine := sagakit.New(sagaStore, sagakit.Config{})
	defer func() { err = errors.Join(err, engine.Stop(ctx), sagaStore.Close()) }()
	onboarding.Register(engine)
	onboarding.OnEnd(engine, "record outcome", recordOutcome)
	if err := engine.Start(); err != nil {
		return err
	}
	return tellStory(ctx, pool)
}

func tellStory(ctx context.Context, pool *pgxpool.Pool) error {
	for _, email := range []string{"good@example.com", "declined@example.com"} {
		fmt.Println(email, "signs up")
		err, status := signUp(ctx, pool, email), "new"
		for poll := time.Tick(20 * time.Millisecond); err == nil && status == "new"; <-poll {
			status, err = db.New(pool).Status(ctx, email)
		}
		if err != nil {
			return err
		}
		fmt.Println("  the account is", status)
	}
	return nil
}

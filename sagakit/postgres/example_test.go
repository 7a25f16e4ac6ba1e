package postgres_test

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/example"
	"github.com/tripsaga/tripsaga/sagakit/postgres"
)

type OrderPlaced struct{ OrderID string }

func (OrderPlaced) Kind() string { return "OrderPlaced" }

// The program in examples/embedded is this one in full.
func ExampleFromPool() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, "postgres://localhost/shop")
	example.PanicOn(err)
	defer pool.Close()
	example.PanicOn(postgres.Migrate(ctx, pool))
	db, err := postgres.FromPool(ctx, pool)
	example.PanicOn(err)
	defer db.Close()
	engine := sagakit.New(db, sagakit.Config{})
	// Register sagas and handlers here.
	example.PanicOn(engine.Start())

	// Any process with a pool can do this. The order and its event commit together.
	example.PanicOn(pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "INSERT INTO orders (id) VALUES ('order-1')"); err != nil {
			return err
		}
		return postgres.PublishTx(ctx, tx, "order-1", OrderPlaced{"order-1"})
	}))
	example.PanicOn(engine.Stop(ctx))
}

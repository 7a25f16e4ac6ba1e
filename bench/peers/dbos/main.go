// Command dbos runs the trip saga on DBOS Transact. -db is a SQLite file or a postgres:// URL.
package main

import (
	"context"
	"database/sql"
	"flag"
	"fmt"
	"log/slog"
	"strings"

	"github.com/dbos-inc/dbos-transact-golang/dbos"
	_ "github.com/dbos-inc/dbos-transact-golang/dbos/driver/sqlite"

	"github.com/tripsaga/tripsaga/bench/peers/trip"
)

var (
	parallel = flag.Bool("parallel", true, "book both legs at once")
	pool     = flag.Int("pool", 1, "database connections")
	retries  = dbos.WithStepMaxRetries(5)
)

func step(f func(context.Context, trip.Leg) (bool, error), l trip.Leg) dbos.Step[bool] {
	return func(ctx context.Context) (bool, error) { return f(ctx, l) }
}

func book(ctx dbos.Context, legs [2]trip.Leg) (booked [2]bool, err error) {
	name := dbos.WithStepName("book")
	if !*parallel {
		for i, l := range legs {
			if booked[i], err = dbos.RunAsStep(ctx, step(trip.Book, l), name, retries); err != nil || !booked[i] {
				break
			}
		}
		return booked, err
	}
	var pending [2]<-chan dbos.StepOutcome[bool]
	for i, l := range legs {
		if pending[i], err = dbos.Go(ctx, step(trip.Book, l), name, retries); err != nil {
			return booked, err
		}
	}
	for i, ch := range pending {
		out := <-ch
		if out.Err != nil {
			return booked, out.Err
		}
		booked[i] = out.Result
	}
	return booked, nil
}

func saga(ctx dbos.Context, t trip.Trip) (string, error) {
	booked, err := book(ctx, t.Legs())
	if err != nil {
		return "", err
	}
	if booked[0] && booked[1] {
		return trip.Confirmed, nil
	}
	for i, l := range t.Legs() {
		if booked[i] {
			if _, err := dbos.RunAsStep(ctx, step(trip.Cancel, l), dbos.WithStepName("cancel"), retries); err != nil {
				return "", err
			}
		}
	}
	return trip.Aborted, nil
}

func main() {
	flag.Parse()
	cfg := dbos.Config{AppName: "trips", Logger: slog.New(slog.DiscardHandler)}
	if strings.HasPrefix(*trip.DB, "postgres://") {
		cfg.DatabaseURL = fmt.Sprintf("%s?sslmode=disable&pool_max_conns=%d", *trip.DB, *pool)
	} else {
		// Our own handle, because the one DBOS opens sets synchronous=NORMAL.
		db, err := sql.Open("sqlite", "file:"+*trip.DB+"?_txlock=immediate&_pragma=busy_timeout(30000)"+
			"&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)&_pragma=cache_size(-32000)")
		trip.Must(err)
		db.SetMaxOpenConns(*pool)
		db.SetMaxIdleConns(*pool)
		cfg.SQLiteSystemDB = db
	}
	engine, err := dbos.NewContext(context.Background(), cfg)
	trip.Must(err)
	dbos.RegisterWorkflow(engine, saga)
	trip.Must(dbos.Launch(engine))
	trip.Serve(func(_ context.Context, t trip.Trip) (string, error) {
		h, err := dbos.RunWorkflow(engine, saga, t, dbos.WithWorkflowID(t.ID))
		if err != nil {
			return "", err
		}
		return h.GetResult()
	})
}

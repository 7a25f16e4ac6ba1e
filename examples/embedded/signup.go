package main

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tripsaga/tripsaga/examples/embedded/db"
	"github.com/tripsaga/tripsaga/sagakit/postgres"
)

// signUp is code that the service had already. It gains one call, and needs no engine in its process.
// The account and its saga are committed together, or neither is.
func signUp(ctx context.Context, pool *pgxpool.Pool, email string) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if err := db.New(tx).CreateAccount(ctx, email); err != nil {
			return err
		}
		return postgres.PublishTx(ctx, tx, email, onboarding.Start(email, account{Email: email}))
	})
}

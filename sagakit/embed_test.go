package sagakit_test

import (
	"context"
	"database/sql"
	"io/fs"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/postgres"
)

// ownPool is a service's pool, on a database that the service has migrated with a tool of its own.
func ownPool(t *testing.T) *pgxpool.Pool {
	pool, err := pgxpool.New(t.Context(), testkit.Database(t, "postgres"))
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	_, err = postgres.FromPool(t.Context(), pool)
	require.ErrorContains(t, err, "postgres.Migrate")
	for _, files := range []fs.FS{postgres.Migrations(), notes.FS} {
		names, err := fs.Glob(files, "*.sql")
		require.NoError(t, err)
		for _, name := range names {
			script, err := fs.ReadFile(files, name)
			require.NoError(t, err)
			_, err = pool.Exec(t.Context(), string(script))
			require.NoError(t, err, name)
		}
	}
	return pool
}

func rigOn(t *testing.T, pool *pgxpool.Pool) *rig {
	db, err := postgres.FromPool(t.Context(), pool)
	require.NoError(t, err)
	return newRig(t, db, sagakit.Broker{})
}

func TestASagaStartsOnlyIfTheCallersTransactionCommits(t *testing.T) {
	t.Parallel()
	ctx, pool := t.Context(), ownPool(t)
	standard := stdlib.OpenDBFromPool(pool)
	for id, end := range map[string]func(pgx.Tx, context.Context) error{"pgx": pgx.Tx.Commit, "pgx, rolled back": pgx.Tx.Rollback} {
		tx, err := pool.Begin(ctx)
		require.NoError(t, err)
		require.NoError(t, postgres.PublishTx(ctx, tx, id, opened{ID: id}))
		require.NoError(t, end(tx, ctx))
	}
	for id, end := range map[string]func(*sql.Tx) error{"sql": (*sql.Tx).Commit, "sql, rolled back": (*sql.Tx).Rollback} {
		tx, err := standard.BeginTx(ctx, nil)
		require.NoError(t, err)
		require.NoError(t, sagakit.PublishTx(ctx, tx, id, opened{ID: id}))
		require.NoError(t, end(tx))
	}
	r := rigOn(t, pool)
	r.addTallies()
	r.start().noted("pgx", 0)
	r.noted("sql", 0)
	r.settle()
	assert.Equal(t, 2, r.number("SELECT count(*) FROM notes"))
	history, err := r.History(ctx, "pgx")
	require.NoError(t, err)
	assert.Equal(t, "Opened", history[0].Kind)
	r.close()
	assert.NoError(t, pool.Ping(ctx))
}

func TestPublishTxWorksOnSQLiteToo(t *testing.T) {
	t.Parallel()
	location := testkit.Database(t, "sqlite")
	r := newTallyRig(t, location).start()
	own, err := sql.Open("sqlite3", location)
	require.NoError(t, err)
	defer own.Close()
	tx, err := own.BeginTx(t.Context(), nil)
	require.NoError(t, err)
	require.NoError(t, sagakit.PublishTx(t.Context(), tx, "", opened{ID: "a"}))
	require.NoError(t, tx.Commit())
	r.noted("a", 0)
}

func TestCodeWrittenForPgxRunsInAUnitOfWork(t *testing.T) {
	t.Parallel()
	ctx, plain := t.Context(), ownPool(t)
	_, err := plain.Exec(ctx, "CREATE TYPE mood AS ENUM ('glad', 'sad')")
	require.NoError(t, err)
	config := plain.Config()
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		types, err := conn.LoadTypes(ctx, []string{"mood", "_mood"})
		conn.TypeMap().RegisterTypes(types)
		return err
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	r := rigOn(t, pool)
	type row struct {
		ID string
		N  int64
	}
	require.NoError(t, r.Update(ctx, "", func(tx *sagakit.Tx) error {
		db := postgres.DBTX{Tx: tx}
		tag, err := db.Exec(ctx, "-- name: Add :execrows; what's it?\nINSERT INTO notes SELECT unnest($1::text[]), $2", []string{"a", "b"}, 7)
		assert.NoError(t, err)
		assert.EqualValues(t, 2, tag.RowsAffected())
		rows, _ := db.Query(ctx, "SELECT id, n FROM notes ORDER BY id")
		found, err := pgx.CollectRows(rows, pgx.RowToStructByName[row])
		assert.Equal(t, []row{{"a", 7}, {"b", 7}}, found)
		assert.ErrorIs(t, db.QueryRow(ctx, "SELECT n FROM notes WHERE id = $1", "c").Scan(new(int)), pgx.ErrNoRows)
		var moods []string
		assert.NoError(t, db.QueryRow(ctx, "SELECT ARRAY['glad', @other::mood]::mood[]", pgx.NamedArgs{"other": "sad"}).Scan(&moods))
		assert.Equal(t, []string{"glad", "sad"}, moods)
		return err
	}))
}

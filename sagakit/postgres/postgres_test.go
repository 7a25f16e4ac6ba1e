package postgres

import (
	"crypto/rand"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit/store"
	"github.com/tripsaga/tripsaga/sagakit/storetest"
)

func TestConformance(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Opener {
		url := testkit.Database(t, "postgres")
		return func(schemas ...store.Schema) (store.Store, error) { return Open(t.Context(), url, schemas...) }
	})
}

func exec(query string, args ...any) func(store.Tx) error {
	return func(tx store.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	}
}

func TestReplicasMigrateAtTheSameMoment(t *testing.T) {
	url := testkit.Database(t, "postgres")
	var replicas sync.WaitGroup
	for range 6 {
		replicas.Go(func() {
			if db, err := Open(t.Context(), url); assert.NoError(t, err) {
				assert.NoError(t, db.Close())
			}
		})
	}
	replicas.Wait()
}

func TestAUnitSeesWhatAnotherReplicaCommittedBeforeItWasAskedFor(t *testing.T) {
	url, ctx := testkit.Database(t, "postgres"), t.Context()
	here, there := open(t, url), open(t, url)
	require.NoError(t, there.Update(ctx, exec("CREATE TABLE notes (n integer)")))

	// An earlier unit keeps its transaction, and so its snapshot, open until the later one is waiting.
	var earlier sync.WaitGroup
	begun, asked := make(chan struct{}), make(chan struct{})
	earlier.Go(func() {
		assert.NoError(t, here.Update(ctx, func(tx store.Tx) error {
			err := exec("SELECT 1")(tx)
			close(begun)
			<-asked
			return err
		}))
	})
	<-begun
	require.NoError(t, there.Update(ctx, exec("INSERT INTO notes VALUES (1)")))
	time.AfterFunc(100*time.Millisecond, func() { close(asked) })
	assert.NoError(t, here.Update(ctx, func(tx store.Tx) error {
		_, err := store.Value[int](tx.QueryRow("SELECT n FROM notes"))
		return err
	}))
	earlier.Wait()
}

func TestCommitsAreSyncedEvenIfTheServerDefaultsToNot(t *testing.T) {
	db, err := Open(t.Context(), testkit.WithQuery(t, testkit.Database(t, "postgres"), "synchronous_commit", "off"))
	require.NoError(t, err)
	defer db.Close()
	// A cursor WITH HOLD is read to its end by the commit itself.
	for _, db := range []store.Store{db, db.Reserve(1)} {
		require.NoError(t, db.Update(t.Context(), exec(`DECLARE at_commit CURSOR WITH HOLD FOR
			SELECT 1 / (current_setting('synchronous_commit') = 'on')::int FROM generate_series(1, 1) WHERE random() < 2`)))
	}
}

func TestTheClockFollowsTheDatabase(t *testing.T) {
	db := &Store{clock: clock{start: time.Now()}}
	ahead := time.Now().Add(time.Hour)
	db.clock.correct(ahead, time.Millisecond)
	assert.WithinDuration(t, ahead, db.Now(), time.Minute)
	db.clock.correct(ahead.Add(-10*time.Minute), 11*time.Minute)
	assert.WithinDuration(t, ahead, db.Now(), time.Minute, "a late answer")
	db.clock.correct(time.Now(), time.Millisecond)
	assert.WithinDuration(t, time.Now(), db.Now(), time.Minute, "a step back")
}

func TestErrorsHideThePassword(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	for _, url := range []string{"postgres://me:hunter2@" + gone.Listener.Addr().String() + "/trips", "postgres://me:hunter2@127.0.0.1:port/trips", "postgres://me:hunter2%zz@127.0.0.1/trips"} {
		_, err := Open(t.Context(), url)
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func open(t *testing.T, url string) *Store {
	db, err := Open(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

// ask returns what a query gives in a transaction, and checks that it gives the same in a view.
func ask(t *testing.T, db store.Store, query string, args ...any) (answer string) {
	t.Helper()
	require.NoError(t, db.Update(t.Context(), func(tx store.Tx) error { return tx.QueryRow(query, args...).Scan(&answer) }))
	require.NoError(t, db.View(t.Context(), func(r store.Reader) error {
		viewed, err := store.Value[string](r.QueryRow(query, args...))
		assert.Equal(t, answer, viewed)
		return err
	}))
	return answer
}

func TestNothingOfOneTransactionsSessionShowsInTheNext(t *testing.T) {
	db := open(t, testkit.WithQuery(t, testkit.Database(t, "postgres"), "pool_max_conns", "1"))
	const traces = `SELECT concat(current_setting('app.tenant', true), to_regclass('scratch'), nullif(current_user, 'postgres'),
		(SELECT 'a lock' FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid() LIMIT 1))`
	for _, statement := range []string{
		"SET LOCAL app.tenant = 'a'", "SET app.tenant = 'b'", "CREATE TEMP TABLE scratch ()", "SELECT pg_advisory_lock(pg_backend_pid())", "SET ROLE pg_monitor",
	} {
		require.NoError(t, db.Update(t.Context(), exec(statement)))
		assert.Empty(t, ask(t, db, traces), statement)
	}
	ask(t, db, "SELECT set_config('app.tenant', 'c', false)")
	assert.Empty(t, ask(t, db, traces))
	assert.Equal(t, "on on auto", ask(t, db, "SELECT concat_ws(' ', current_setting('enable_seqscan'), current_setting('enable_hashjoin'), current_setting('plan_cache_mode'))"))
	assert.NoError(t, db.Update(t.Context(), exec("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE")))
}

func TestSQLRunsAsItIsWritten(t *testing.T) {
	db := open(t, testkit.Database(t, "postgres"))
	assert.Equal(t, "true", ask(t, db, `SELECT ('{"a": 1}'::jsonb ? 'a')::text`))
	assert.Equal(t, "true", ask(t, db, `SELECT ('{"a": 1}'::jsonb ?| ARRAY[$1, 'b'])::text`, "a"))
	assert.Equal(t, `1?'?'??$1?2`, ask(t, db, `SELECT concat(?::text, '?''', /* it's /* a */ ? */ E'?\'', -- isn't it?
		$$?$$, $x$?$1$x$, "?", ?::text) FROM (SELECT '?' AS "?", 0 AS a$1) AS one`, "1", "2"))
	assert.ErrorContains(t, db.Update(t.Context(), exec(`SELECT '{}'::jsonb ? ?`, "a")), "write its placeholders as $1")
}

func FuzzPlaceholders(f *testing.F) {
	f.Add(`SELECT ?, E'\', $a$ /* "`)
	f.Fuzz(func(t *testing.T, query string) {
		if rewritten, err := numbered(query, 1); err == nil && rewritten != query {
			require.Len(t, rewritten, len(query)+1)
		}
	})
}

func TestANewDatabaseThatCannotHoldAllTextIsRefusedByName(t *testing.T) {
	server, name := testkit.Variable(t, "TEST_POSTGRES_URL"), "latin_"+strings.ToLower(rand.Text())
	conn, err := pgx.Connect(t.Context(), server)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), "CREATE DATABASE "+name+" ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
	require.NoError(t, err)
	_, err = Open(t.Context(), testkit.WithQuery(t, server, "dbname", name))
	assert.ErrorContains(t, err, "its encoding is LATIN1")
	_, err = conn.Exec(t.Context(), "DROP DATABASE "+name+" WITH (FORCE)")
	assert.NoError(t, err)
}

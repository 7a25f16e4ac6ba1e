package postgres

import (
	"net/http/httptest"
	"sync"
	"testing"
	"time"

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
	open := func() *Store {
		db, err := Open(ctx, url)
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, db.Close()) })
		return db
	}
	here, there := open(), open()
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

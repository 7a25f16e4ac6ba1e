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

func TestCommitsAreSyncedEvenIfTheServerDefaultsToNot(t *testing.T) {
	db, err := Open(t.Context(), testkit.WithQuery(t, testkit.Database(t, "postgres"), "synchronous_commit", "off"))
	require.NoError(t, err)
	defer db.Close()
	require.NoError(t, db.Update(t.Context(), func(tx store.Tx) error {
		setting, err := store.Value[string](tx.QueryRow("SELECT current_setting('synchronous_commit')"))
		assert.Equal(t, "on", setting)
		return err
	}))
}

func TestTheClockFollowsTheDatabase(t *testing.T) {
	db := &Store{clock: clock{start: time.Now()}}
	ahead := time.Now().Add(time.Hour)
	db.clock.set(ahead)
	assert.WithinDuration(t, ahead, db.Now(), time.Minute)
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

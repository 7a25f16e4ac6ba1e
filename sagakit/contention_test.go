package sagakit_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

var errTaken = errors.New("the name is taken")

var takeName = &store.Statement{
	One:    "INSERT INTO names (name) VALUES (?) ON CONFLICT DO NOTHING",
	Many:   "INSERT INTO names (name) SELECT unnest($1::text[]) ON CONFLICT DO NOTHING RETURNING name",
	Missed: errTaken,
}

// Units of every sort move amounts between a few sagas, on two replicas where the store allows. Many build on others that
// then fail. In the end each saga has exactly what the units that returned nil gave it.
func TestUnitsThatBuildOnEachOtherTakeEffectExactlyIfTheySaySo(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		rigs := []*rig{newTallyRig(t, location)}
		if strings.HasPrefix(location, "postgres://") {
			rigs = append(rigs, newTallyRig(t, location))
		}
		const accounts, clients, each = 5, 16, 40
		rigs[0].exec("CREATE TABLE names (name TEXT PRIMARY KEY)")
		for i := range accounts {
			rigs[0].deliver(opened{ID: fmt.Sprint(i), For: time.Hour})
		}
		var sums [accounts]atomic.Int64
		const withSQL, refusing, takingAName, sorts = 0, 1, 2, 6
		var done [sorts]atomic.Int64
		var all sync.WaitGroup
		for client := range clients {
			all.Go(func() {
				dice := rand.New(rand.NewPCG(1, uint64(client)))
				for range each {
					from, to, sort, name := dice.IntN(accounts), dice.IntN(accounts), dice.IntN(sorts), fmt.Sprint(dice.IntN(40))
					err := rigs[client%len(rigs)].Update(t.Context(), "", func(tx *sagakit.Tx) error {
						err := tx.Deliver(added{fmt.Sprint(from), -100})
						if err == nil && sort == withSQL {
							err = note(tx, "between", 1)
						}
						if err == nil {
							err = tx.Deliver(added{fmt.Sprint(to), 101})
						}
						switch {
						case err == nil && sort == refusing:
							return errTaken
						case err == nil && sort == takingAName:
							return tx.WriteAll(takeName.With(name, name))
						}
						return err
					})
					if errors.Is(err, errTaken) || !assert.NoError(t, err) {
						continue
					}
					sums[from].Add(-100)
					sums[to].Add(101)
					done[sort].Add(1)
				}
			})
		}
		all.Wait()
		for i := range accounts {
			assert.EqualValues(t, sums[i].Load(), rigs[0].tally(fmt.Sprint(i)).State.Sum)
		}
		assert.EqualValues(t, done[takingAName].Load(), rigs[0].number("SELECT count(*) FROM names"))
		assert.EqualValues(t, done[withSQL].Load(), rigs[0].number("SELECT count(*) FROM notes"))
	})
}

func TestHandlersThatAllReadAndWriteOneRowLoseNothingAndNoneFails(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newRig(t, openStore(t, location), sagakit.Broker{})
		sagakit.Handle(r.Engine, "counts", func(tx *sagakit.Tx, _ totalled) error {
			n, err := store.Value[int](tx.QueryRow("SELECT n FROM notes"))
			if err == nil {
				_, err = tx.Exec("UPDATE notes SET n = ?", n+1)
			}
			return err
		}, sagakit.MaxAttempts(1))
		r.start().exec("INSERT INTO notes VALUES ('hot', 0)")
		for range 300 {
			r.publish(totalled{})
		}
		r.settle()
		assert.Equal(t, 300, r.number("SELECT n FROM notes"))
	})
}

func TestAViewThatComesBeforeItsSagaIsReadLosesNoUpdate(t *testing.T) {
	set := &store.Statement{
		One:  "UPDATE notes SET n = ?2 WHERE id = ?1",
		Many: "UPDATE notes o SET n = w.n FROM unnest($1::text[], $2::int8[]) AS w (id, n) WHERE o.id = w.id RETURNING o.id",
	}
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location)
		r.deliver(opened{ID: "a", For: time.Hour})
		r.exec("INSERT INTO notes VALUES ('a', 0)")
		var all sync.WaitGroup
		for range 30 {
			all.Go(func() {
				assert.NoError(t, r.Update(t.Context(), "", func(tx *sagakit.Tx) error {
					var n int64
					err := tx.View(func(db store.Reader) error { return db.QueryRow("SELECT n FROM notes").Scan(&n) })
					return errors.Join(err, tx.Deliver(added{"a", 1}), tx.WriteAll(set.With("a", "a", n+1)))
				}))
			})
		}
		all.Wait()
		assert.Equal(t, 30, r.number("SELECT n FROM notes"))
	})
}

func TestALookupSeesWhatItsUnitAndEarlierOnesHaveWritten(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location)
		r.exec("CREATE TABLE names (name TEXT PRIMARY KEY)")
		r.deliver(opened{ID: "a", For: time.Hour})
		names := sagakit.NewLookup(r.Engine, func(db store.Reader, keys []string) (map[string]bool, error) {
			list, args := store.List(keys)
			found, err := store.Collect(db.Query("SELECT name FROM names WHERE name IN "+list, args...), store.Value[string])
			set := map[string]bool{}
			for _, name := range found {
				set[name] = true
			}
			return set, err
		}, takeName)
		var all sync.WaitGroup
		for i := range 60 {
			all.Go(func() {
				assert.NoError(t, r.Update(t.Context(), "", func(tx *sagakit.Tx) error {
					in, err := r.tallies.Get(tx, "a")
					if err != nil {
						return err
					}
					name := fmt.Sprint(in.State.Sum + 1)
					if _, found, err := names.Get(tx, fmt.Sprint(in.State.Sum)); err != nil {
						return err
					} else if !assert.Equal(t, in.State.Sum > 0, found) {
						return nil
					}
					if err := errors.Join(tx.Deliver(added{"a", 1}), tx.WriteAll(takeName.With(name, name))); err != nil || i%10 != 0 {
						return err
					}
					_, found, err := names.Get(tx, name)
					assert.True(t, found || err != nil)
					return err
				}))
			})
		}
		all.Wait()
		_, found, err := names.Load("60")
		assert.True(t, found, err)
	})
}

// items counts how many entries are ever encoded.
type items map[string]bool

var itemsEncoded atomic.Int64

func (i items) MarshalJSON() ([]byte, error) {
	itemsEncoded.Add(int64(len(i)))
	return json.Marshal(map[string]bool(i))
}

type (
	batchBegun struct {
		ID    string
		Items int
	}
	doItem   struct{ ID, Item string }
	itemDone doItem
)

func (batchBegun) Kind() string { return "BatchBegun" }
func (doItem) Kind() string     { return "DoItem" }
func (itemDone) Kind() string   { return "ItemDone" }

var batches = sagakit.MustDefine("batch",
	sagakit.StartOn(func(e batchBegun) string { return e.ID }, func(open *items, c *sagakit.Context, e batchBegun) {
		*open = items{}
		for i := range e.Items {
			item := fmt.Sprint("item-", i)
			(*open)[item] = true
			c.Send(doItem{e.ID, item})
		}
	}),
	sagakit.On(func(e itemDone) string { return e.ID }, func(open *items, c *sagakit.Context, e itemDone) {
		if delete(*open, e.Item); len(*open) == 0 {
			c.End()
		}
	}),
)

func fanOut(tb testing.TB, engine *sagakit.Engine) func(items int) {
	sagas := sagakit.Register(engine, batches)
	sagakit.Call(engine, "items", func(_ context.Context, _ sagakit.Delivery, c doItem) ([]sagakit.Message, error) {
		return []sagakit.Message{itemDone(c)}, nil
	})
	require.NoError(tb, engine.Start())
	return func(items int) {
		in, err := sagas.Run(tb.Context(), batchBegun{sagakit.NewID(), items})
		require.NoError(tb, err)
		require.Empty(tb, in.State)
	}
}

func TestTheRepliesToAFanOutShareTheirPassesOverTheState(t *testing.T) {
	const n = 3000
	fanOut(t, newRig(t, openStore(t, testkit.Database(t, "sqlite")), sagakit.Broker{}).Engine)(n)
	assert.Less(t, itemsEncoded.Load(), int64(n*n/2/5), "one pass for each reply would encode n²/2 entries")
}

func BenchmarkFanOut(b *testing.B) {
	db, err := sqlite.Open(b.Context(), testkit.Database(b, "sqlite"))
	require.NoError(b, err)
	engine := sagakit.New(db, sagakit.Config{})
	defer func() { assert.NoError(b, errors.Join(engine.Stop(b.Context()), db.Close())) }()
	run := fanOut(b, engine)
	for _, n := range []int{100, 1000, 4000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				run(n)
			}
		})
	}
}

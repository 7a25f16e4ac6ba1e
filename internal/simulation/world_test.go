// Package simulation runs the real engine, store and modules on a fake clock against faulty suppliers.
package simulation

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// dice makes each fault a function of the seed and of what it strikes, never of the order in which goroutines run.
// That is what lets a seed replay.
type dice uint64

func (d dice) roll(sides int, what ...any) int {
	h := fnv.New64a()
	fmt.Fprint(h, uint64(d), what)
	mixed := (h.Sum64() ^ h.Sum64()>>29) * 0x9e3779b97f4a7c15
	return int(mixed >> 24 % uint64(sides))
}

func (d dice) upTo(limit time.Duration, what ...any) time.Duration {
	return 1 + time.Duration(d.roll(int(limit), what...))
}

func now() int64 { return time.Now().UnixNano() }

var errDead = fmt.Errorf("%w: the process has died", store.ErrUnavailable)

// life is one run of the process, between two crashes. It is the store, the network and the broker that the process sees.
type life struct {
	store.Store
	*run
	diedAt atomic.Int64
	died   chan struct{}
	die    func()
	inbox  chan *message.Message
}

func newLife(r *run, db store.Store) *life {
	l := &life{Store: db, run: r, died: make(chan struct{}), inbox: make(chan *message.Message)}
	l.die = sync.OnceFunc(func() {
		l.diedAt.Store(now())
		close(l.died)
	})
	return l
}

// dead counts the instant of death as life, so that everything which happens at that instant shares one fate.
func (l *life) dead() bool { return l.diedAt.Load() != 0 && l.diedAt.Load() < now() }

// unheard is a transaction whose process dies before it learns of the commit.
type unheard struct{ store.Tx }

func (unheard) AfterCommit(func()) {}

func (l *life) Update(ctx context.Context, fn func(store.Tx) error) error {
	time.Sleep(l.upTo(2*time.Millisecond, "commit", now()))
	if l.dead() {
		return errDead
	}
	fate := l.roll(1000, "fate", now())
	if l.calm.Load() {
		fate = -1
	}
	switch fate {
	case 0:
		l.die()
		return errDead
	case 1:
		l.die()
		_ = l.Store.Update(ctx, func(tx store.Tx) error { return fn(unheard{tx}) }) // nobody is left to hear
		return errDead
	case 2, 3, 4, 5, 6, 7:
		l.failedCommits.Add(1)
		return l.Store.Update(ctx, func(tx store.Tx) error { return errors.Join(fn(tx), store.ErrUnavailable) })
	}
	return l.Store.Update(ctx, fn)
}

// RoundTrip is the network to the suppliers.
func (l *life) RoundTrip(r *http.Request) (*http.Response, error) {
	if l.dead() {
		return nil, errDead
	}
	reply := l.suppliers.Answer(r)
	if reply.Code == 0 || r.Context().Err() != nil {
		return nil, errors.New("connection reset")
	}
	return &http.Response{StatusCode: reply.Code, Body: io.NopCloser(strings.NewReader(reply.Body))}, nil
}

// misbehave is the suppliers' side of that network.
func (r *run) misbehave(call ledger.Call, act func() ledger.Reply) ledger.Reply {
	which := fmt.Sprint(call.ID, call.Action, call.Nth)
	if call.Action == "PUT" && r.undoing(call.ID) && !r.restored.Load() {
		r.t.Errorf("a PUT of %s started after its DELETE", call.ID)
	}
	land := func() ledger.Reply {
		reply := act()
		if call.Action == "PUT" && strings.HasPrefix(call.Body.Code, "PEND") {
			r.background.Go(func() { r.decideLater(call, which) })
		}
		return reply
	}
	time.Sleep(r.upTo(200*time.Millisecond, "there", which))
	fault := r.roll(40, "fault", which)
	if r.calm.Load() {
		fault = -1
	}
	switch fault {
	case 0:
		return ledger.Reply{Code: 503}
	case 1:
		land()
		return ledger.Reply{}
	case 2:
		land()
		<-call.Context.Done()
		return ledger.Reply{}
	case 3:
		if call.Action == "PUT" { // it lands long after its connection was cut, perhaps after the DELETE
			r.background.Go(func() {
				time.Sleep(r.upTo(recheckFor/2, "late", which))
				land()
			})
		}
		return ledger.Reply{}
	case 4:
		return ledger.Proxy404
	}
	reply := land()
	time.Sleep(r.upTo(200*time.Millisecond, "back", which))
	return reply
}

func (r *run) undoing(id string) bool { return r.suppliers.Count(id, "DELETE") > 0 }

// Publish is a broker that loses, doubles and delays each message, whatever it has confirmed.
func (l *life) Publish(_ string, parcels ...*message.Message) error {
	if l.dead() {
		return errDead
	}
	for line := range bytes.Lines(parcels[0].Payload) {
		var m struct{ Kind, Flow string }
		if err := json.Unmarshal(line, &m); err != nil {
			return err
		}
		which := fmt.Sprint(m, now())
		copies := []int{0, 2, 2, 1, 1, 1, 1, 1, 1, 1}[l.roll(10, "copies", which)]
		if l.calm.Load() {
			copies = 1
		}
		for i := range copies {
			l.background.Go(func() {
				time.Sleep(l.upTo(500*time.Millisecond, "delay", which, i))
				current := l.current.Load()
				select {
				case current.inbox <- message.NewMessage("", line):
				case <-current.died:
				}
			})
		}
	}
	return nil
}

func (l *life) Subscribe(context.Context, string) (<-chan *message.Message, error) {
	return l.inbox, nil
}
func (l *life) Close() error { return nil }

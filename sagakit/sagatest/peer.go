package sagatest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

// Peer is another saga in a model's world.
type Peer struct {
	name   string
	route  func(sagakit.Message) (sagakit.Address, error)
	hears  func(sagakit.Message) bool
	decide func(in peerState, m sagakit.Message, now time.Time) (peerState, effects, error)
}

// With makes a saga a [Peer].
func With[S any](saga *sagakit.Saga[S]) Peer {
	return Peer{saga.Name(), saga.Route, saga.Hears, func(in peerState, m sagakit.Message, now time.Time) (peerState, effects, error) {
		d, err := saga.Decide(in.id, []byte(in.stored), m, now)
		dropped := in.ended && d.Ignored
		in.stored, in.ended, in.deadlines, in.keys = string(d.Stored), d.Ended, d.Deadlines, d.Keys
		return in, effects{d.Commands, d.Events, dropped}, err
	}}
}

// peerState is one instance of a peer.
type peerState struct {
	peer      int
	id        string
	stored    string
	ended     bool
	deadlines []sagakit.Deadline
	keys      []sagakit.Address
}

type effects struct {
	commands, events []sagakit.Message
	dropped          bool // the saga had ended
}

// peerStates is every such instance, in a fixed order.
type peerStates []peerState

func (all peerStates) key() string {
	var b strings.Builder
	for _, in := range all {
		fmt.Fprintf(&b, "%d%q%s", in.peer, in.id, in.stored)
	}
	return b.String()
}

// addressed returns the instances that a message is for. One that has not begun has nothing stored.
func (all peerStates) addressed(peer int, to sagakit.Address) peerStates {
	found := slices.DeleteFunc(slices.Clone(all), func(in peerState) bool {
		return in.peer != peer || !slices.Contains(in.keys, to) && (to.Key != "" || in.id != to.Value)
	})
	if len(found) == 0 && to.Key == "" {
		return peerStates{{peer: peer, id: to.Value}}
	} else if len(found) == 0 {
		return peerStates{{peer: peer}}
	}
	return found
}

// hear has some of the instances decide a message, and returns them all as they are then.
func (all peerStates) hear(peer Peer, some peerStates, m sagakit.Message, now time.Time) (after peerStates, caused effects, err error) {
	after = slices.Clone(all)
	for _, in := range some {
		in, more, err := peer.decide(in, m, now)
		if err != nil {
			return nil, caused, err
		}
		caused = effects{append(caused.commands, more.commands...), append(caused.events, more.events...), caused.dropped || more.dropped}
		place, known := slices.BinarySearchFunc(after, in, func(a, b peerState) int { return cmp.Or(a.peer-b.peer, cmp.Compare(a.id, b.id)) })
		if known {
			after[place] = in
		} else if in.stored != "" {
			after = slices.Insert(after, place, in)
		}
	}
	return after, caused, nil
}

package main

import (
	"errors"
	"testing"

	"github.com/tripsaga/tripsaga/examples/orders/shop"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

func TestRevertThatOvertakesItsRequestChangesNothing(t *testing.T) {
	untouchable := func(store.Tx, shop.Order) error { return errors.New("the balance was changed") }
	s := service{do: untouchable, undo: untouchable}

	after, err := s.revert(nil, shop.Order{}, unseen)
	if after != reverted || err != nil {
		t.Fatalf("the revert gave %q, %v", after, err)
	}
	if _, err := s.apply(nil, shop.Order{}, after); !errors.Is(err, shop.Refusal("already reverted")) {
		t.Fatalf("the late request gave %v, want a refusal", err)
	}
}

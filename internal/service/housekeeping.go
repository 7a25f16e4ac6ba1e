package service

import (
	"context"
	"errors"
	"time"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	// pollEvery is how soon a wait or a stream notices what another replica did.
	pollEvery = 100 * time.Millisecond
	// callbackMemory is the least time for which a repeated webhook-id is recognised.
	callbackMemory = 30 * 24 * time.Hour
)

func (s *Service) keepHouse(ctx context.Context) {
	_, _ = s.Desk.Counts(ctx) // warms the first page; whoever asks next sees any error
	if _, shared := s.around.DB.(store.Shared); shared {
		go every(ctx, pollEvery, func() { _ = s.Trips.Poll(ctx) }) // the engine logs an outage, and the next poll catches up
	}
	go s.logLinks(ctx)
	if retention := time.Duration(s.config.Retention); retention > 0 {
		every(ctx, min(max(retention/10, time.Second), time.Hour), func() { s.prune(ctx, retention) })
	}
}

// logLinks tells when a supplier, the webhook or mail has been unwell at two looks in a row, and when it is well again.
// The engine does so for the broker.
func (s *Service) logLinks(ctx context.Context) {
	unwell := map[string]int{} // looks in a row
	every(ctx, time.Second, func() {
		for _, link := range s.Desk.Links() {
			switch {
			case link.Name == ops.Broker:
			case link.Trouble != "":
				if unwell[link.Name]++; unwell[link.Name] == 2 {
					s.Logger.Warn(link.Name+" is unwell", "cause", link.Trouble)
				}
			default:
				if unwell[link.Name] >= 2 {
					s.Logger.Info(link.Name + " is well again")
				}
				delete(unwell, link.Name)
			}
		}
	})
}

func (s *Service) prune(ctx context.Context, retention time.Duration) {
	now := s.Engine.Now()
	err := errors.Join(s.Trips.Prune(ctx, now.Add(-retention)),
		s.Callbacks.Prune(ctx, now.Add(-max(retention, callbackMemory))))
	if err != nil && ctx.Err() == nil {
		s.Logger.Warn("pruning stopped and will be tried again", "error", err)
	}
}

func every(ctx context.Context, interval time.Duration, do func()) {
	for {
		do()
		select {
		case <-time.After(interval):
		case <-ctx.Done():
			return
		}
	}
}

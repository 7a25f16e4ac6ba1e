package sagakit

import "context"

// Ping reports whether the store takes writes.
func (e *Engine) Ping(ctx context.Context) error {
	result := make(chan error, 1)
	go func() { result <- e.queue.Ping() }()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Listens reports whether a started engine knows of a subscriber for m, in any process on its store.
func (e *Engine) Listens(m Message) bool { return len(e.queue.Listeners(m.Kind())) > 0 }

// BrokerErr says why messages are not getting through the broker. It is nil if they are, or there is none.
func (e *Engine) BrokerErr() error { return e.relay.Err() }

// OthersRunning reports whether another engine is at work on the same store. After one has died, it takes 5 s to tell.
func (e *Engine) OthersRunning(ctx context.Context) (bool, error) { return e.queue.OthersRunning(ctx) }

package broker

import (
	"context"
	"sync"

	"github.com/ThreeDotsLabs/watermill/message"
)

// received is a message as a broker's client hands it over.
type received struct {
	body      []byte
	ack, nack func() error
}

// forward makes a Watermill subscription of a client's own. It ends with either context or with from, and then calls
// leave. The broker bounds how many messages are open at once, and brings again any whose acknowledgement is lost.
func forward[D any](ctx, life context.Context, from <-chan D, open func(D) received, leave func()) <-chan *message.Message {
	ctx, cancel := context.WithCancel(ctx)
	out := make(chan *message.Message)
	go func() {
		var handing sync.WaitGroup
		for ctx.Err() == nil {
			select {
			case delivery, more := <-from:
				if more {
					handing.Go(func() { open(delivery).handOver(ctx, out) })
				} else {
					cancel()
				}
			case <-life.Done():
				cancel()
			case <-ctx.Done():
			}
		}
		handing.Wait()
		close(out)
		leave()
	}()
	return out
}

func (r received) handOver(ctx context.Context, out chan<- *message.Message) {
	m := message.NewMessageWithContext(ctx, "", r.body)
	select {
	case out <- m:
	case <-ctx.Done():
		return
	}
	select {
	case <-m.Acked():
		_ = r.ack()
	case <-m.Nacked():
		_ = r.nack()
	case <-ctx.Done():
	}
}

package sagakit

import (
	"cmp"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
)

// Option tunes one saga, handler or worker.
type Option func(*options)

type options struct {
	concurrency int
	bounded     bool // by the caller, who may count on it
	maxAttempts int
	timeout     time.Duration
	pacer       Pacer
	inOrder     bool
	kind        string
	formerly    []string
	dispatch    func(*Tx, Message) error
}

// Concurrency bounds the work that is in flight at once. The default is 256; the rest waits in the store.
// Retries get at most half of it, and a message or job counts once more for each 32 KiB of its size.
func Concurrency(n int) Option {
	return func(o *options) { o.concurrency, o.bounded = max(n, 1), true }
}

// MaxAttempts sets how often failing work is tried before it is parked with its error. The default is 20, and 0 is
// without end. An attempt in which the process dies counts too, and ten of those in a row always park the work.
func MaxAttempts(n int) Option { return func(o *options) { o.maxAttempts = n } }

// Timeout bounds one attempt. A call's context then ends; if it has not returned 2 s later, it is left behind and
// counts as failed, so the next attempt may overlap it. The default is an hour for a Call or a worker, and Config.TxTimeout for a saga or a handler.
func Timeout(limit time.Duration) Option { return func(o *options) { o.timeout = limit } }

// Pacer spaces the attempts of a Call or a worker, as for an outside system's rate limit. Work that has to wait takes no
// slot meanwhile, so the most urgent always goes next. Neither method may block.
type Pacer interface {
	// Delay returns how long until an attempt for that Job.Group could begin; "" asks about any attempt.
	// urgent is false for retries and routine work.
	Delay(group string, urgent bool) time.Duration
	// Begin says that one does.
	Begin(group string)
}

// PacedBy has attempts wait for a Pacer.
func PacedBy(pacer Pacer) Option { return func(o *options) { o.pacer = pacer } }

// InOrder has a Call take each flow's messages one at a time, in the order in which they were stored. A message that is
// being retried holds up the later ones of its flow, and one that is parked does not.
func InOrder() Option { return func(o *options) { o.inOrder = true } }

// ForKind makes a handler hear another kind than that of the zero M, for a type whose Kind depends on its value.
func ForKind(kind string) Option { return func(o *options) { o.kind = kind } }

// Formerly has a renamed Handle or Call take the messages that are stored under its earlier name. Beside a build
// that still has that name, one of the two gets each message.
func Formerly(name string) Option { return func(o *options) { o.formerly = append(o.formerly, name) } }

// DispatchWith hands a saga's commands to dispatch, inside the saga's transaction, instead of to [Tx.Send].
func DispatchWith(dispatch func(*Tx, Message) error) Option {
	return func(o *options) { o.dispatch = dispatch }
}

func optionsOf(given []Option) options {
	o := options{concurrency: 256, maxAttempts: 20}
	for _, apply := range given {
		apply(&o)
	}
	return o
}

// forCalls is the limits of work that does outside I/O.
func (o options) forCalls() queue.Limits {
	return queue.Limits{Concurrency: o.concurrency, MaxAttempts: o.maxAttempts, Timeout: cmp.Or(o.timeout, time.Hour), Pacer: o.pacer}
}

// forUnits is the limits of work that is all one unit. Before that begins it has only to cross the bus.
func (o options) forUnits() queue.Limits {
	return queue.Limits{Concurrency: o.concurrency, MaxAttempts: o.maxAttempts, Timeout: time.Minute, TxTimeout: o.timeout}
}

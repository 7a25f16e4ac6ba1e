package sagakit

// Option tunes one saga, handler or worker.
type Option func(*options)

type options struct {
	concurrency int
	maxAttempts int
	kind        string
	dispatch    func(*Tx, Message) error
}

// Concurrency bounds the work that is in flight at once. The default is 256; the rest waits in the store.
func Concurrency(n int) Option { return func(o *options) { o.concurrency = max(n, 1) } }

// MaxAttempts sets how often failing work is tried before it is parked with its error.
// The default is 20, and 0 is without end.
func MaxAttempts(n int) Option { return func(o *options) { o.maxAttempts = n } }

// ForKind makes a handler hear another kind than that of the zero M, for a type whose Kind depends on its value.
func ForKind(kind string) Option { return func(o *options) { o.kind = kind } }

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

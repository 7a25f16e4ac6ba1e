package sagakit

// pool runs functions on goroutines that have already grown their stacks.
type pool struct {
	work chan func()
	stop <-chan struct{}
}

func newPool(stop <-chan struct{}) pool { return pool{make(chan func()), stop} }

func (p pool) run(fn func()) {
	select {
	case p.work <- fn:
	default:
		go p.serve(fn)
	}
}

func (p pool) serve(fn func()) {
	for {
		fn()
		select {
		case fn = <-p.work:
		case <-p.stop:
			return
		}
	}
}

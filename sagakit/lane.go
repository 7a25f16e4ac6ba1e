package sagakit

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// interruptGrace is how long an interrupted call may still finish. Most do, and then their outcome is known.
const interruptGrace = 2 * time.Second

// task is a due record that this engine has in hand.
type task struct {
	lane       *lane
	record     records.Record
	background bool
	running    bool
	ctx        context.Context
	cancel     context.CancelFunc
}

// lane bounds the work in flight for one owner of records. It keeps two short queues and takes from them in turn,
// so that neither new work nor the backlog starves the other. Whatever does not fit stays in the store.
type lane struct {
	options
	engine *Engine
	name   string
	begin  func(*task) // must not block, and must lead to complete
	room   int         // of each queue

	mu             sync.Mutex
	tasks          map[string]*task
	fresh, backlog []*task
	backlogsTurn   bool
	inFlight       int
	nextDue        int64 // nothing in the store is due before this
	claiming       bool
}

func newLane(e *Engine, name string, o options, begin func(*task)) *lane {
	return &lane{options: o, engine: e, name: name, begin: begin, room: max(2*o.concurrency, 64), tasks: map[string]*task{}}
}

func (l *lane) queue(background bool) *[]*task {
	if background {
		return &l.backlog
	}
	return &l.fresh
}

// admit reports whether there is room in memory for more work.
func (l *lane) admit(background bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.engine.running.Load() && len(*l.queue(background)) < l.room
}

// offer takes note of a committed record. Offers come in commit order, so a waiting task is never stale.
func (l *lane) offer(record records.Record, background bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch t := l.tasks[record.ID]; {
	case record.Holder != l.engine.id:
		if record.Due > 0 {
			l.nextDue = min(l.nextDue, record.Due)
		}
	case t == nil:
		t = &task{lane: l, record: record, background: background}
		l.tasks[record.ID] = t
		*l.queue(background) = append(*l.queue(background), t)
		l.advance()
	case !t.running:
		t.record = record
	}
}

func (l *lane) finish(t *task) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t.cancel != nil {
		t.cancel()
	}
	delete(l.tasks, t.record.ID)
	l.inFlight--
	l.advance()
	l.engine.busy.Done()
}

// advance starts what may start, and fetches more when the backlog runs low. The caller holds mu.
func (l *lane) advance() {
	if !l.engine.running.Load() {
		return
	}
	for l.inFlight < l.concurrency && len(l.fresh)+len(l.backlog) > 0 {
		l.backlogsTurn = !l.backlogsTurn
		queue := l.queue(len(l.fresh) == 0 || l.backlogsTurn && len(l.backlog) > 0)
		t := (*queue)[0]
		(*queue)[0], *queue = nil, (*queue)[1:]
		t.running = true
		l.inFlight++
		l.engine.busy.Add(1)
		l.begin(t)
	}
	if !l.claiming && len(l.backlog) <= l.room/4 && l.nextDue != math.MaxInt64 && l.nextDue <= l.engine.now().UnixMilli() {
		l.claiming = true
		l.engine.busy.Go(l.claim)
	}
}

// quiesce returns once no advance that began before the engine stopped is still starting work.
func (l *lane) quiesce() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.fresh, l.backlog = nil, nil
}

// interrupt asks the outside call for a record, if one is under way, to end soon.
func (l *lane) interrupt(id string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t := l.tasks[id]; t != nil && t.cancel != nil {
		time.AfterFunc(interruptGrace, t.cancel)
	}
}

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

package sagakit

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// interruptGrace is how long an interrupted call may still finish. Most do, and then their outcome is known.
const interruptGrace = 2 * time.Second

// task is a due record that this engine has in hand.
type task struct {
	lane        *lane
	record      *records.Record // never changed
	background  bool
	running     bool
	ctx         context.Context
	cancel      context.CancelFunc // set if the task can be interrupted
	interrupted bool
	span        trace.Span
}

// lane bounds the work in flight for one owner of records. It keeps two short queues and takes from them in turn,
// so that neither new work nor the backlog starves the other. Whatever does not fit stays in the store.
type lane struct {
	options
	engine *Engine
	name   string
	begin  func(*task) // must not block, and must lead to complete
	room   int         // of each queue

	paused         atomic.Bool
	mu             sync.Mutex
	tasks          map[string]*task
	fresh, backlog []*task
	backlogsTurn   bool
	inFlight       int
	nextDue        int64 // nothing in the store is due before this
	claiming       bool
	restUntil      time.Time // no claim before this
	freshStarted   int       // since the last claim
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
	return l.engine.active() && !l.paused.Load() && len(*l.queue(background)) < l.room
}

// offer takes note of a committed record. Offers come in commit order, so a waiting task is never stale.
func (l *lane) offer(record *records.Record, background bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch t := l.tasks[record.ID]; {
	case record.Holder != l.engine.holder():
		if record.Due > 0 {
			l.nextDue = min(l.nextDue, record.Due)
		}
		if t != nil && !t.running {
			t.record = record // it was discarded while it waited, and advance will drop it
		}
	case t == nil:
		t = &task{lane: l, record: record, background: background}
		l.tasks[record.ID] = t
		*l.queue(background) = append(*l.queue(background), t)
		l.advance()
	case !t.running:
		t.record = record
	case t.cancel != nil && !t.interrupted && record.Body != t.record.Body && record.Due > 0 && record.Due <= l.engine.Now().UnixMilli():
		t.interrupted = true
		time.AfterFunc(interruptGrace, t.cancel)
	}
}

func (l *lane) finish(t *task) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t.cancel != nil {
		t.cancel()
	}
	endSpan(t.span)
	delete(l.tasks, t.record.ID)
	l.inFlight--
	l.advance()
	l.engine.busy.Done()
}

// advance starts what may start, and fetches more when the backlog runs low. The caller holds mu.
func (l *lane) advance() {
	if !l.engine.active() || l.paused.Load() {
		return
	}
	for l.inFlight < l.concurrency && len(l.fresh)+len(l.backlog) > 0 {
		l.backlogsTurn = !l.backlogsTurn
		queue := l.queue(len(l.fresh) == 0 || l.backlogsTurn && len(l.backlog) > 0)
		t := (*queue)[0]
		(*queue)[0], *queue = nil, (*queue)[1:]
		term := l.engine.term.Load()
		if t.record.Holder != term.id {
			delete(l.tasks, t.record.ID)
			continue
		}
		if t.running = true; !t.background {
			l.freshStarted++
		}
		t.ctx, t.span = l.engine.startSpan(term.ctx, t.record.Trace, l.name, t.record.Kind, t.record.Flow)
		l.inFlight++
		l.engine.busy.Add(1)
		l.begin(t)
	}
	if !l.claiming && len(l.backlog) <= l.room/4 && l.mayClaim() {
		l.claiming = true
		l.engine.busy.Go(l.claim)
	}
}

// dropWaiting leaves the queued work to the store. Taking mu also waits out an advance that is still starting work.
func (l *lane) dropWaiting() {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.tasks, func(_ string, t *task) bool { return !t.running })
	l.fresh, l.backlog = nil, nil
}

func (l *lane) setNextDue(due int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.nextDue = due
}

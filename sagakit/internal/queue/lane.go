package queue

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
)

// Limits bounds one lane's work.
type Limits struct {
	Concurrency int
	MaxAttempts int           // 0 is without end
	Timeout     time.Duration // from a task's start until it has an outcome to store; 0 is none
	TxTimeout   time.Duration // of the unit that stores it; 0 is the queue's
	Pacer       Pacer
	// Report, if set, hears of a record that has failed for good. If it takes it, it removes it.
	Report func(*Tx, records.Record) (taken bool, err error)
}

// Pacer spaces a lane's starts. The lane calls it under its own lock.
type Pacer interface {
	Delay(group string, first bool) time.Duration
	Begin(group string)
}

// Lane holds the work of one owner of records: what is in flight, and a little of what is due. The rest stays in the store.
type Lane struct {
	limits Limits
	queue  *Queue
	name   string
	begin  func(*Task)
	share  *unit.Share
	paused atomic.Bool

	mu       sync.Mutex
	tasks    map[string]*Task // waiting or in flight, by id
	rooms    [classes]room
	slots    slots
	inFlight int
	starts   int
	stored   [records.Priorities]stored
	alarm    *time.Timer // for when the pacer lets the next task start
	delay    time.Duration
}

func newLane(q *Queue, name string, limits Limits, begin func(*Task)) *Lane {
	l := &Lane{limits: limits, queue: q, name: name, begin: begin, share: q.units.NewShare(), tasks: map[string]*Task{}}
	l.slots = slots{size: limits.Concurrency, byGroup: map[string]*standing{}}
	for c := range l.rooms {
		l.rooms[c].size, l.rooms[c].lines = max(2*limits.Concurrency, 64), map[string]*line{}
	}
	for p := range l.stored {
		l.stored[p] = stored{nextDue: math.MaxInt64, crowded: map[string]bool{}}
	}
	return l
}

// Name returns the owner.
func (l *Lane) Name() string { return l.name }

// Paused reports whether a person has stopped the lane.
func (l *Lane) Paused() bool { return l.paused.Load() }

// InFlight counts the tasks that have started and not ended.
func (l *Lane) InFlight() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.inFlight
}

func (l *Lane) open() bool { return l.queue.active() && !l.paused.Load() }

// admits reports whether there is room in memory for a due record.
func (l *Lane) admits(record *records.Record, background bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.open() && l.rooms[classOf(record.Priority, background)].fits(record.Group, 0, 0)
}

// offer takes note of a committed record. The versions of one record come in order, so a waiting task is never stale.
func (l *Lane) offer(record *records.Record, background bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	t, mine := l.tasks[record.ID], record.Holder == l.queue.holder()
	if !mine && record.Due > 0 {
		l.noteStored(record)
	}
	switch {
	case t != nil && t.running():
		t.noteChange(record)
	case t != nil && mine && t.keepsPlace(record):
		t.Record, t.latest = record, record
	default:
		if t != nil {
			l.rooms[t.class].remove(t)
			delete(l.tasks, record.ID)
		}
		if mine {
			t = newTask(l, record, background)
			l.tasks[record.ID] = t
			l.rooms[t.class].add(t)
			l.advance()
		}
	}
}

// finish frees a task's slots. Only the first call counts.
func (l *Lane) finish(t *Task, succeeded bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tasks[t.Record.ID] != t {
		return
	}
	t.cancel(nil)
	EndSpan(t.span)
	delete(l.tasks, t.Record.ID)
	l.slots.release(t, succeeded)
	l.inFlight--
	l.advance()
	l.queue.busy.Done()
}

// advance starts what may start, and claims more when little is waiting. The caller holds mu.
func (l *Lane) advance() {
	if !l.open() {
		return
	}
	for l.slots.free() > 0 {
		t := l.pick()
		if t == nil {
			l.setAlarm()
			break
		}
		l.start(t)
	}
	l.claimIf((*room).runsLow)
}

func (l *Lane) pick() *Task {
	l.delay = 0
	favoured := rota[l.starts%len(rota)]
	t := l.pickFrom(favoured)
	for c := fresh; t == nil && c < classes; c++ {
		if c != favoured {
			t = l.pickFrom(c)
		}
	}
	return t
}

func (l *Lane) pickFrom(c class) *Task {
	if l.rooms[c].used == 0 || l.slots.freeFor(c) <= 0 || !l.paceAllows(c, "") {
		return nil
	}
	return l.rooms[c].next(func(group string) bool {
		return group == "" || (c == unpaced || l.slots.openToGroup(c, group)) && l.paceAllows(c, group)
	})
}

// paceAllows keeps the shortest delay that it meets, for the alarm.
func (l *Lane) paceAllows(c class, group string) bool {
	if l.limits.Pacer == nil || c == unpaced {
		return true
	}
	delay := l.limits.Pacer.Delay(group, priorities[c] == records.Urgent)
	if delay > 0 && (l.delay == 0 || delay < l.delay) {
		l.delay = delay
	}
	return delay <= 0
}

// setAlarm leaves a long delay to the sweep.
func (l *Lane) setAlarm() {
	switch {
	case l.delay == 0 || l.delay > sweepEvery:
	case l.alarm != nil:
		l.alarm.Reset(l.delay)
	default:
		l.alarm = time.AfterFunc(l.delay, func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.advance()
		})
	}
}

func (l *Lane) start(t *Task) {
	term := l.queue.term.Load()
	if t.Record.Holder != term.id { // the lease has lapsed since
		delete(l.tasks, t.Record.ID)
		return
	}
	l.slots.take(t)
	l.starts, l.inFlight = l.starts+1, l.inFlight+1
	l.queue.busy.Add(1)
	t.start(term)
	if t.putOff {
		go t.HandBack()
		return
	}
	if l.limits.Pacer != nil && t.class != unpaced {
		l.limits.Pacer.Begin(t.group)
	}
	if t.class == fresh {
		l.stored[records.Urgent].freshStarted++
	}
	l.begin(t)
}

// dropWaiting empties the rooms. Taking mu also waits out an advance that is still starting work.
func (l *Lane) dropWaiting() (dropped []*Task) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for id, t := range l.tasks {
		if !t.running() {
			l.rooms[t.class].remove(t)
			delete(l.tasks, id)
			dropped = append(dropped, t)
		}
	}
	return dropped
}

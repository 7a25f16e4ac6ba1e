package queue

import (
	"container/list"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// class is a record's priority, with the urgent split in two so that neither new work nor a backlog starves the other.
type class int

const (
	fresh class = iota
	backlog
	unpaced
	retry
	routine

	classes
)

var priorities = [classes]records.Priority{records.Urgent, records.Urgent, records.Unpaced, records.Retry, records.Routine}

func classOf(priority records.Priority, background bool) class {
	switch {
	case priority == records.Unpaced:
		return unpaced
	case priority == records.Retry:
		return retry
	case priority == records.Routine:
		return routine
	case background:
		return backlog
	}
	return fresh
}

// rota says whose turn each start is. A turn that its class cannot use goes to the first class that can.
var rota = [...]class{
	fresh, backlog, fresh, backlog, fresh, unpaced, fresh, retry,
	fresh, backlog, fresh, backlog, fresh, backlog, retry, routine,
}

// room is where the tasks of one class wait: a line for each group, and the lines take turns.
type room struct {
	size, used int
	lines      map[string]*line
	order      list.List // of *line
}

type line struct {
	group string
	used  int
	tasks list.List // of *Task
	place *list.Element
}

func (r *room) usedBy(group string) int {
	if l := r.lines[group]; l != nil {
		return l.used
	}
	return 0
}

// fits reports whether one more may wait, beside some that are planned. A group gets at most half of what the others
// have left, so however many are stuck there is room for the next.
func (r *room) fits(group string, planned, plannedForGroup int) bool {
	free := r.size - r.used - planned
	return free > 0 && (group == "" || r.usedBy(group)+plannedForGroup < free)
}

func (r *room) add(t *Task) {
	l := r.lines[t.group]
	if l == nil {
		l = &line{group: t.group}
		l.place, r.lines[t.group] = r.order.PushBack(l), l
	}
	t.place = l.tasks.PushBack(t)
	l.used, r.used = l.used+t.slots, r.used+t.slots
}

func (r *room) remove(t *Task) {
	l := r.lines[t.group]
	l.tasks.Remove(t.place)
	t.place, l.used, r.used = nil, l.used-t.slots, r.used-t.slots
	if l.tasks.Len() == 0 {
		r.order.Remove(l.place)
		delete(r.lines, t.group)
	}
}

// next takes the first task of the first line that may start one, and sends that line to the back.
func (r *room) next(mayStart func(group string) bool) *Task {
	for place := r.order.Front(); place != nil; place = place.Next() {
		if l := place.Value.(*line); mayStart(l.group) {
			t := l.tasks.Front().Value.(*Task)
			r.order.MoveToBack(place)
			r.remove(t)
			return t
		}
	}
	return nil
}

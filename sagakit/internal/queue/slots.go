package queue

const (
	// slotBytes is how much of a body one slot covers. A larger record takes several, which bounds a lane's memory in bytes.
	slotBytes = 32 << 10
	// maxTrust is how many times the free slots a group may have once its calls are being answered.
	maxTrust = 32
)

// slots shares out a lane's concurrency, so that work which hangs always leaves some for work which does not.
type slots struct {
	size, used int
	byClass    [classes]int
	byGroup    map[string]*standing // only those with tasks in flight
	untrusted  int                  // how many of them have no trust
}

// standing is how a group has been doing.
type standing struct {
	used  int
	trust int // its successes since its last failure
}

func (s *slots) free() int { return s.size - s.used }

// freeFor keeps retries to half of the slots, and routine work to a quarter.
func (s *slots) freeFor(c class) int {
	switch c {
	case retry:
		return min(s.free(), max(s.size/2, 1)-s.byClass[c])
	case routine:
		return min(s.free(), max(s.size/4, 1)-s.byClass[c])
	}
	return s.free()
}

// openToGroup lets a group that has had no answer take half of what is free for its class, and less if there are more
// such groups. One whose calls succeed may take nearly all, but never the last.
func (s *slots) openToGroup(c class, group string) bool {
	g, spare := s.byGroup[group], s.freeFor(c)-1
	switch {
	case g == nil:
		return true
	case g.trust == 0:
		return g.used*s.untrusted < spare
	}
	return g.used < (1+g.trust)*spare
}

// slotsFor keeps one large record from filling a small lane.
func (s *slots) slotsFor(bytes int) int { return min(1+bytes/slotBytes, max(s.size/4, 1)) }

func (s *slots) take(t *Task) {
	s.used += t.slots
	s.byClass[t.class] += t.slots
	if t.group == "" {
		return
	}
	if s.byGroup[t.group] == nil {
		s.byGroup[t.group] = &standing{}
		s.untrusted++
	}
	s.byGroup[t.group].used += t.slots
}

func (s *slots) release(t *Task, succeeded bool) {
	s.used -= t.slots
	s.byClass[t.class] -= t.slots
	g := s.byGroup[t.group]
	if g == nil {
		return
	}
	if g.trust == 0 {
		s.untrusted--
	}
	if !succeeded {
		g.trust = 0
	} else if t.class != unpaced && t.class != routine { // the one makes no call, and the other stays routine if it fails
		g.trust = min(g.trust+1, maxTrust)
	}
	if g.used -= t.slots; g.used == 0 {
		delete(s.byGroup, t.group)
	} else if g.trust == 0 {
		s.untrusted++
	}
}

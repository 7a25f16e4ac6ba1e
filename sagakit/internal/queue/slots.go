package queue

// maxTrust is how many times the free slots a group may have once its calls are being answered.
const maxTrust = 32

// slots shares out a lane's concurrency, so that work which hangs always leaves some for work which does not.
type slots struct {
	size, used int
	byClass    [classes]int
	byGroup    map[string]*standing // only those with tasks in flight
}

// standing is how a group has been doing.
type standing struct {
	used  int
	trust int // 1, and one more for each success since its last failure
}

func (s *slots) free() int { return s.size - s.used }

// openTo keeps retries to half of the slots, and routine work to a quarter.
func (s *slots) openTo(c class) bool {
	switch c {
	case retry:
		return s.byClass[c] < max(s.size/2, 1)
	case routine:
		return s.byClass[c] < max(s.size/4, 1)
	}
	return true
}

// openToGroup lets a group that has had no answer take half of what the others have left. One whose calls succeed
// may take nearly all, but never the last.
func (s *slots) openToGroup(group string) bool {
	g := s.byGroup[group]
	return g == nil || g.used < g.trust*(s.free()-1)
}

func (s *slots) take(t *Task) {
	s.used += t.slots
	s.byClass[t.class] += t.slots
	if t.group == "" {
		return
	}
	if s.byGroup[t.group] == nil {
		s.byGroup[t.group] = &standing{trust: 1}
	}
	s.byGroup[t.group].used += t.slots
}

func (s *slots) release(t *Task, succeeded bool) {
	s.used -= t.slots
	s.byClass[t.class] -= t.slots
	switch g := s.byGroup[t.group]; {
	case g == nil:
	case g.used == t.slots:
		delete(s.byGroup, t.group)
	case !succeeded:
		g.used, g.trust = g.used-t.slots, 1
	case t.class == unpaced: // it made no call, so it says nothing of the group
		g.used -= t.slots
	default:
		g.used, g.trust = g.used-t.slots, min(g.trust+1, maxTrust)
	}
}

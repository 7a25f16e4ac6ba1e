package queue

import (
	"fmt"
	"sync"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// An engine that dies leaves no word of which record killed it, if any did. So all that it held is tried again at once.
// What is held through a second death is tried one by one, and what is held through a third may be blamed.
const (
	suspectAfter = 2
	blameAfter   = 3
	maxCrashes   = 10 // also for a lane whose attempts have no end
)

// survivesCrash counts the death of a record's holder, and reports whether to try the record now. If not, it is saved.
func (l *Lane) survivesCrash(tx *Tx, record *records.Record) (bool, error) {
	record.Crashes, record.Holder = record.Crashes+1, 0
	exhausted := l.limits.MaxAttempts > 0 && record.Failures+record.Crashes >= l.limits.MaxAttempts
	switch {
	case record.Crashes >= maxCrashes || record.Crashes >= blameAfter && exhausted:
		record.Error = fmt.Sprintf("the process died, or lost its database, %d times in a row while it had this in hand", record.Crashes)
		record.Failures, record.Crashes = record.Failures+record.Crashes, 0
		tx.Flow = record.Flow
		return false, l.giveUpOn(tx, *record)
	case record.Crashes >= suspectAfter:
		record.Due = DueAt(tx.Now.Add(l.queue.suspects.nextWait()))
		tx.Save(*record)
	default:
		return true, nil
	}
	return false, nil
}

// suspects spreads such records out: a second for the first, half a second more for the next, then a third.
// A few are well apart, and a thousand have all been tried in eight seconds.
type suspects struct {
	mu     sync.Mutex
	count  int
	latest time.Time
}

func (s *suspects) nextWait() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Now().After(s.latest) {
		s.count, s.latest = 0, time.Now()
	}
	s.count++
	s.latest = s.latest.Add(time.Second / time.Duration(s.count))
	return time.Until(s.latest)
}

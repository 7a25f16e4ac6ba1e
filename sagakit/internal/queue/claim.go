package queue

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
)

// While the engine is in demand, a lane takes backlogPerMilli records from the store each millisecond, and one more
// for each new task that it starts. Otherwise it takes them as fast as it can.
const (
	demandWindow    = 100 * time.Millisecond
	backlogPerMilli = 2
	// Passing over a crowded group takes time that grows with the group, so such a claim is followed by a longer rest.
	restPerSearch = 4
)

// stored is what a lane knows of its records of one priority that are in the store, and in nobody's hands.
type stored struct {
	nextDue int64           // none is due before this, leaving aside the crowded groups
	crowded map[string]bool // groups with due records that there was no room for

	claiming     bool
	freshStarted int       // since the last claim
	yieldUntil   time.Time // no claim before this while the engine is in demand
	restUntil    time.Time // no claim before this at all
}

// NoteDemand says that the application is calling. Backlogs then yield to it.
func (q *Queue) NoteDemand() { q.lastDemand.Store(int64(sinceStart())) }

// InDemand reports whether it has just done so.
func (q *Queue) InDemand() bool {
	last := time.Duration(q.lastDemand.Load())
	return last != 0 && sinceStart()-last < demandWindow
}

func (r *room) runsLow() bool { return r.used <= r.size/4 }

func (r *room) hasSpace() bool { return r.used < r.size }

// wantsMore reports whether a crowded group's line has become short.
func (r *room) wantsMore(group string) bool {
	return r.usedBy(group) <= r.size/8 && r.fits(group, 0, 0)
}

func (l *Lane) roomFor(p records.Priority) *room { return &l.rooms[classOf(p, true)] }

// noteStored takes note of a record that was left in the store. The caller holds mu.
func (l *Lane) noteStored(record *records.Record) {
	s := &l.stored[record.Priority]
	if !s.crowded[record.Group] {
		s.nextDue = min(s.nextDue, record.Due)
	}
}

func (l *Lane) noteDues(dues records.Dues) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for p, due := range dues {
		if due > 0 {
			l.stored[p].nextDue = min(l.stored[p].nextDue, due)
		}
	}
}

// claimIf begins a claim at each priority that has something due, and whose room is as asked. The caller holds mu.
func (l *Lane) claimIf(roomIs func(*room) bool) {
	for p := range records.Priority(records.Priorities) {
		s, room := &l.stored[p], l.roomFor(p)
		if s.claiming || s.nextDue == math.MaxInt64 && len(s.crowded) == 0 || !roomIs(room) {
			continue
		}
		now := l.queue.Now().UnixMilli()
		for group := range s.crowded {
			if room.wantsMore(group) {
				delete(s.crowded, group)
				s.nextDue = min(s.nextDue, now)
			}
		}
		if s.nextDue > now || time.Now().Before(s.restUntil) || time.Now().Before(s.yieldUntil) && l.queue.InDemand() {
			continue
		}
		s.claiming, s.nextDue = true, math.MaxInt64
		c := &claim{lane: l, search: records.Search{
			Owner: l.name, Priority: p, Except: slices.Collect(maps.Keys(s.crowded)), Limit: min(room.size/2, room.size-room.used), Lock: l.queue.shared,
		}}
		l.queue.busy.Go(c.run)
	}
}

// claim moves due records of one priority from the store into their room.
type claim struct {
	lane   *Lane
	search records.Search

	searchTook time.Duration
	taken      int
	crowded    map[string]bool
	nextDue    int64
}

func (c *claim) run() {
	l, q := c.lane, c.lane.queue
	err := q.Update(q.life, unit.Options{Store: q.claims, Share: &unit.Share{}}, c.take)
	if err != nil && !isOutage(err) {
		q.config.Logger.Error("cannot fetch due work", "owner", l.name, "error", err)
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	s := &l.stored[c.search.Priority]
	if err != nil {
		c.nextDue, s.restUntil = 1, time.Now().Add(fault.OutagePause)
	} else if len(c.search.Except) > 0 {
		s.restUntil = time.Now().Add(restPerSearch * c.searchTook)
	}
	if c.nextDue > 0 {
		s.nextDue = min(s.nextDue, c.nextDue)
	}
	maps.Copy(s.crowded, c.crowded)
	s.yieldUntil = time.Now().Add(time.Duration(c.taken-s.freshStarted) * time.Millisecond / backlogPerMilli)
	s.claiming, s.freshStarted = false, 0
	l.advance()
}

func (c *claim) take(tx *Tx) error {
	q := c.lane.queue
	c.search.Holder, c.search.Now, c.taken, c.nextDue = q.holder(), tx.Now.UnixMilli(), 0, tx.Now.UnixMilli()
	began := time.Now()
	candidates, err := records.Candidates(tx, c.search)
	if c.searchTook = time.Since(began); err != nil || !q.active() {
		return err
	}
	ids, tookAll := c.choose(candidates)
	if tookAll && len(candidates) < c.search.Limit {
		dues, err := records.NextDues(tx, c.search.Now, c.lane.name)
		if err != nil {
			return err
		}
		c.nextDue = dues[c.lane.name][c.search.Priority]
	}
	if len(ids) == 0 {
		return nil
	}
	found, err := records.GetAll(tx, c.lane.name, ids)
	slices.SortFunc(found, func(a, b records.Record) int { return cmp.Compare(a.Due, b.Due) })
	tx.Background = true
	for _, record := range found {
		if !tx.Adopt(record) {
			c.nextDue = c.search.Now + sweepEvery.Milliseconds() // in case the unit that is changing it fails
		} else if err := c.takeOne(tx, record); err != nil {
			return err
		}
	}
	return err
}

// choose picks the candidates that fit, and notes the groups that are crowded. tookAll leaves those groups aside.
func (c *claim) choose(candidates []records.Candidate) (ids []string, tookAll bool) {
	c.lane.mu.Lock()
	defer c.lane.mu.Unlock()
	room, planned, byGroup := c.lane.roomFor(c.search.Priority), 0, map[string]int{}
	c.crowded = map[string]bool{}
	for _, candidate := range candidates {
		switch group := candidate.Group; {
		case !room.fits("", planned, 0):
			return ids, false
		case room.fits(group, planned, byGroup[group]):
			slots := c.lane.slots.slotsFor(candidate.Bytes)
			ids, planned, byGroup[group] = append(ids, candidate.ID), planned+slots, byGroup[group]+slots
		default:
			c.crowded[group] = true
		}
	}
	return ids, true
}

func (c *claim) takeOne(tx *Tx, record records.Record) error {
	if tx.Trace = record.Trace; record.Holder != 0 {
		if survives, err := c.lane.survivesCrash(tx, &record); !survives {
			return err
		}
	}
	record.Holder = c.search.Holder
	tx.Save(record)
	c.taken++
	return nil
}

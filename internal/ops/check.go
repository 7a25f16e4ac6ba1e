package ops

import (
	"context"
	"sync"
	"time"
)

const checkTimeout = 20 * time.Second

// Checks is how each supplier took a call that books nothing.
type Checks struct {
	Suppliers []Checked `json:"suppliers" nullable:"false"`
}

// Checked is one of them.
type Checked struct {
	Name    string `json:"name"`
	OK      bool   `json:"ok"`
	Sandbox bool   `json:"sandbox"`
	Problem string `json:"problem,omitempty"`
}

// Describe says it in a few words.
func (c Checked) Describe() string {
	switch {
	case !c.OK:
		return "failed: " + c.Problem
	case c.Sandbox:
		return "ok (the sandbox)"
	}
	return "ok"
}

// Check tries them all at once.
func Check(ctx context.Context, suppliers []Supplier) Checks {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	checks := make([]Checked, len(suppliers))
	var together sync.WaitGroup
	for i, s := range suppliers {
		if checks[i] = (Checked{Name: s.Name, OK: true, Sandbox: s.Sandbox}); s.Sandbox {
			continue
		}
		together.Go(func() {
			if err := s.Ping(ctx); err != nil {
				checks[i].OK, checks[i].Problem = false, err.Error()
			}
		})
	}
	together.Wait()
	return Checks{checks}
}

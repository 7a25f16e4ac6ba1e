package api

import (
	"sync/atomic"
	"time"
)

const (
	maxBodyBytes = 256 << 10
	maxDepth     = 64
	maxCreating  = 16384 // requests to create a trip that have not been answered
	maxStreams   = 4096
	maxWait      = 60 * time.Second
	maxProblems  = 20

	// ReadTimeout is how long a client may take to send a request.
	ReadTimeout = 30 * time.Second
	// WriteTimeout leaves room for the slowest request, the longest wait and the answer.
	WriteTimeout = ReadTimeout + maxWait + 30*time.Second
)

// slots counts something that must not grow without bound.
type slots struct {
	limit int64
	taken atomic.Int64
}

func (s *slots) take() bool {
	if s.taken.Add(1) > s.limit {
		s.release()
		return false
	}
	return true
}

func (s *slots) release() { s.taken.Add(-1) }

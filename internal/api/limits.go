package api

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	maxBodyBytes = 256 << 10
	maxDepth     = 64
	maxCreating  = 16384 // requests to create a trip that have not been answered
	maxStreams   = 4096
	maxWait      = 60 * time.Second
	maxProblems  = 20

	smallBodyBytes = 4 << 10
	maxHeldBytes   = 16 << 20
	maxBodyWait    = 5 * time.Second

	// ReadTimeout is how long a client may take to send a request.
	ReadTimeout = 30 * time.Second
	// WriteTimeout leaves room for the slowest request, the longest wait and the answer.
	WriteTimeout = ReadTimeout + maxWait + 30*time.Second
)

// boundBodies keeps the requests that are being answered within maxHeldBytes. Each is in memory several times over
// until then. A small one is not counted, so it never waits behind the large.
func boundBodies(next http.Handler) http.Handler {
	ofClients, ofSuppliers := semaphore.NewWeighted(maxHeldBytes), semaphore.NewWeighted(maxHeldBytes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		held := ofClients
		if strings.HasPrefix(r.URL.Path, "/v1/suppliers/") { // a callback may be what the others are waiting for
			held = ofSuppliers
		}
		if size := sizeOf(r); size > smallBodyBytes {
			patience, cancel := context.WithTimeout(r.Context(), maxBodyWait)
			defer cancel()
			if held.Acquire(patience, size) != nil {
				writeError(w, unavailable("the service has too many large requests in hand; repeat this one"))
				return
			}
			defer held.Release(size)
		}
		next.ServeHTTP(w, r)
	})
}

// sizeOf looks at the start of a body whose length is not given, and takes one that goes on for as large as can be.
func sizeOf(r *http.Request) int64 {
	if r.ContentLength >= 0 {
		return min(r.ContentLength, maxBodyBytes)
	}
	body := bufio.NewReaderSize(r.Body, smallBodyBytes)
	start, _ := body.Peek(smallBodyBytes) // whoever reads on meets the error again
	if r.Body = io.NopCloser(body); len(start) < smallBodyBytes {
		return int64(len(start))
	}
	return maxBodyBytes
}

// Package sandbox is a stand-in for any supplier, and for the payment provider. It speaks the real protocol and keeps its own rows.
package sandbox

import (
	"embed"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

// Schema creates the sandbox's tables.
var Schema = store.Schema{Name: "sandbox", FS: migrations, Dir: "migrations"}

const (
	maxBodyBytes = 1 << 20
	// maxCode is as much of a code as is kept, so that it fits an index.
	maxCode = 1024
)

// Behaviour is a code or a token, and what it makes the sandbox do.
type Behaviour struct{ Name, Meaning string }

// Sandbox serves /payment, and a supplier under any other name, such as /flight.
type Sandbox struct {
	*http.ServeMux
	db store.Store
}

// request is the union of the protocol's bodies, with what the path says.
type request struct {
	Code   string `json:"code"`
	Amount int64  `json:"amount"`
	Token  string `json:"token"`

	supplier, id, refundID string
	now                    time.Time
}

type answer struct {
	code      int
	Status    string `json:"status,omitempty"`
	Reference string `json:"reference,omitempty"`
	Reason    string `json:"reason,omitempty"`
	Fee       *int64 `json:"fee,omitzero"`

	ExpiresAt        time.Time `json:"expiresAt,omitzero"`
	CancellationFees []feeStep `json:"cancellationFees,omitzero"`
	DeclineCode      string    `json:"declineCode,omitempty"`
	Action           *action   `json:"action,omitzero"`
}

type feeStep struct {
	Fee int64 `json:"fee"`
}

type action struct {
	Type string `json:"type"`
	URL  string `json:"url"`
}

func reference(id string) string { return "SBX-" + strings.ToUpper(id[max(0, len(id)-10):]) }

var notFound = answer{code: http.StatusNotFound, Reason: "never heard of it"}

// New returns a sandbox that keeps its bookings in db.
func New(db store.Store) *Sandbox {
	s := &Sandbox{ServeMux: http.NewServeMux(), db: db}
	s.route("PUT", "/{supplier}/bookings/{id}", onBooking((*booking).put))
	s.route("GET", "/{supplier}/bookings/{id}", onBooking((*booking).get))
	s.route("POST", "/{supplier}/bookings/{id}/confirm", onBooking((*booking).confirm))
	s.route("DELETE", "/{supplier}/bookings/{id}", onBooking((*booking).cancel))
	s.route("PUT", "/payment/payments/{id}", onPayment(books.authorize))
	s.route("POST", "/payment/payments/{id}/capture", onPayment(books.capture))
	s.route("DELETE", "/payment/payments/{id}", onPayment(books.void))
	s.route("PUT", "/payment/payments/{id}/refunds/{refund}", onPayment(books.refund))
	return s
}

func (s *Sandbox) route(method, path string, handle func(store.Tx, request) (answer, error)) {
	s.HandleFunc(method+" "+path, func(w http.ResponseWriter, r *http.Request) {
		in := request{supplier: r.PathValue("supplier"), id: r.PathValue("id"), refundID: r.PathValue("refund"), now: time.Now()}
		if method == http.MethodPut {
			if err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxBodyBytes), &in); err != nil {
				write(w, answer{code: http.StatusBadRequest, Reason: err.Error()})
				return
			}
		}
		in.Code = strings.ToValidUTF8(in.Code[:min(len(in.Code), maxCode)], "")
		var out answer
		err := s.db.Update(r.Context(), func(tx store.Tx) (err error) {
			out, err = handle(tx, in)
			return err
		})
		if err != nil {
			out = answer{code: http.StatusServiceUnavailable, Reason: err.Error()}
		}
		write(w, out)
	})
}

func write(w http.ResponseWriter, a answer) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(a.code)
	_ = json.MarshalWrite(w, a) // a caller that has hung up will ask again
}

// RoundTrip serves a request without a network, for the sandbox that is built into the service.
func (s *Sandbox) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w.Result(), nil
}

// Package sandbox is a stand-in for all four suppliers. It speaks the real protocol and keeps its own rows.
package sandbox

import (
	"embed"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

// Schema creates the sandbox's tables.
var Schema = store.Schema{Name: "sandbox", FS: migrations, Dir: "migrations"}

const maxBodyBytes = 1 << 20

// Sandbox serves /flight, /hotel, /car and /payment.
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
}

var notFound = answer{code: http.StatusNotFound, Reason: "never heard of it"}

// New returns a sandbox that keeps its bookings in db.
func New(db store.Store) *Sandbox {
	s := &Sandbox{ServeMux: http.NewServeMux(), db: db}
	for _, supplier := range []string{"flight", "hotel", "car"} {
		s.route("PUT", supplier, "/bookings/{id}", onBooking((*booking).put))
		s.route("GET", supplier, "/bookings/{id}", onBooking((*booking).get))
		s.route("DELETE", supplier, "/bookings/{id}", onBooking((*booking).cancel))
	}
	s.route("PUT", "payment", "/payments/{id}", onPayment((*payment).authorize))
	s.route("POST", "payment", "/payments/{id}/capture", onPayment((*payment).capture))
	s.route("DELETE", "payment", "/payments/{id}", onPayment((*payment).void))
	s.route("PUT", "payment", "/payments/{id}/refunds/{refund}", onPayment((*payment).refund))
	return s
}

func (s *Sandbox) route(method, supplier, path string, handle func(store.Tx, request) (answer, error)) {
	s.HandleFunc(method+" /"+supplier+path, func(w http.ResponseWriter, r *http.Request) {
		in := request{supplier: supplier, id: r.PathValue("id"), refundID: r.PathValue("refund"), now: time.Now()}
		if method == http.MethodPut {
			if err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxBodyBytes), &in); err != nil {
				write(w, answer{code: http.StatusBadRequest, Reason: err.Error()})
				return
			}
		}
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

package suppliertest_test

import (
	"database/sql"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/booking/suppliertest"
	"github.com/tripsaga/tripsaga/internal/flight/duffel"
	"github.com/tripsaga/tripsaga/internal/hotel/liteapi"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/sandbox"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/testkit/vendors"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

type network = func(http.RoundTripper) http.RoundTripper

// overProtocol is for a supplier that has one status for each id.
func overProtocol(t *testing.T, config remote.Config, statusOf func(id string) string) suppliertest.Subject {
	return suppliertest.Subject{
		Kind: "car", Booked: "FEE1250", Rejected: "FULL", Held: "HOLD",
		New: func(n network) booking.Supplier {
			config.Timeout, config.Instrument = testkit.Patience, n
			client, err := remote.NewClient(config)
			require.NoError(t, err)
			return remote.Supplier{Client: client}
		},
		Made: func(id string) (ever, standing int) {
			status := statusOf(id)
			return map[string]int{"held": 1, "booked": 1, "cancelled": 1}[status], map[string]int{"held": 1, "booked": 1}[status]
		},
	}
}

func TestTheProtocol(t *testing.T) {
	suppliers := ledger.New()
	host := httptest.NewServer(suppliers)
	t.Cleanup(host.Close)
	suppliertest.Run(t, overProtocol(t, remote.Config{URL: host.URL + "/car"}, func(id string) string { return suppliers.Booking(id).Status }))
}

func TestTheSandbox(t *testing.T) {
	db, err := sqlite.Open(t.Context(), testkit.Database(t, "sqlite"), sandbox.Schema)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	suppliertest.Run(t, overProtocol(t, remote.Config{URL: "http://sandbox/car", Transport: sandbox.New(db)}, func(id string) (status string) {
		err := db.View(t.Context(), func(db store.Reader) error {
			return db.QueryRow("SELECT status FROM sandbox_bookings WHERE id = ?", id).Scan(&status)
		})
		require.True(t, err == nil || errors.Is(err, sql.ErrNoRows), err)
		return status
	}))
}

func TestDuffel(t *testing.T) {
	standIn := vendors.NewDuffel(t)
	suppliertest.Run(t, suppliertest.Subject{
		Kind: "flight", Booked: "off_1", Rejected: "off_expired", Held: "off_hold",
		New: func(n network) booking.Supplier {
			supplier, err := duffel.New(standIn.Dial(t, "", n), "", nil)
			require.NoError(t, err)
			return supplier
		},
		Made: func(id string) (ever, standing int) {
			for _, order := range standIn.Orders() {
				if vendors.At[string](order, "metadata", "tripapi_booking") != id {
					continue
				}
				if ever += max(len(vendors.At[[]any](order, "documents")), 1); order["cancelled_at"] == nil {
					standing++
				}
			}
			return ever, standing
		},
	})
}

func TestLiteAPI(t *testing.T) {
	standIn := vendors.NewLiteAPI(t)
	suppliertest.Run(t, suppliertest.Subject{
		Kind: "hotel", Booked: "late", Rejected: "soldout",
		New: func(n network) booking.Supplier {
			supplier, err := liteapi.New(standIn.Dial(t, "/v3.0", n), "")
			require.NoError(t, err)
			return supplier
		},
		Made: func(id string) (ever, standing int) {
			for _, b := range standIn.Bookings() {
				if b["clientReference"] != id {
					continue
				}
				if ever++; b["status"] == "CONFIRMED" {
					standing++
				}
			}
			return ever, standing
		},
	})
}

package trip

import (
	"database/sql"
	"embed"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tripsaga/tripsaga/internal/ids"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

// Schema creates the module's tables.
var Schema = store.Schema{Name: "trips", FS: migrations, Dir: "migrations"}

const selectTrips = `SELECT seq, id, version, status, reason, attention, booking_order, customer_name, customer_email,
	flight_code, flight_status, flight_reference, hotel_code, hotel_status, hotel_reference,
	car_code, car_status, car_reference, amount, currency, payment_status, refunded, ends_at, created_at, updated_at
	FROM trips `

// stored is a trip with its place in the order of arrival.
type stored struct {
	Trip
	seq int64
}

func scan(row store.Row) (stored, error) {
	var s stored
	var endsAt, createdAt, updatedAt int64
	err := row.Scan(&s.seq, &s.ID, &s.Version, &s.Status, &s.Reason, &s.Attention, &s.Order, &s.Customer.Name, &s.Customer.Email,
		&s.Flight.Code, &s.Flight.Status, &s.Flight.Reference, &s.Hotel.Code, &s.Hotel.Status, &s.Hotel.Reference,
		&s.Car.Code, &s.Car.Status, &s.Car.Reference,
		&s.Payment.Amount, &s.Payment.Currency, &s.Payment.Status, &s.Payment.Refunded, &endsAt, &createdAt, &updatedAt)
	s.EndsAt = time.UnixMicro(endsAt).UTC()
	s.CreatedAt, s.UpdatedAt = time.UnixMilli(createdAt).UTC(), time.UnixMilli(updatedAt).UTC()
	s.NeedsAttention = s.Attention != ""
	for i, leg := range s.Legs() {
		if leg.Code != "" {
			leg.BookingID = ids.For(s.ID, string(LegParts[i]))
		}
	}
	return s, notFound(err)
}

func notFound(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

// Storable reports whether every store can hold text as it is.
func Storable(text string) bool { return utf8.ValidString(text) && !strings.ContainsRune(text, 0) }

func load(db store.Reader, id string) (Trip, error) {
	if !Storable(id) {
		return Trip{}, ErrNotFound
	}
	s, err := scan(db.QueryRow(selectTrips+"WHERE id = ?", id))
	return s.Trip, err
}

func findKey(db store.Reader, key []byte) (id string, fingerprint []byte, err error) {
	err = db.QueryRow("SELECT id, fingerprint FROM trips WHERE idempotency_key = ?", key).Scan(&id, &fingerprint)
	return id, fingerprint, notFound(err)
}

func insert(tx store.Tx, t *Trip, key, fingerprint []byte) error {
	return tx.Write(t.ID, `INSERT INTO trips (id, idempotency_key, fingerprint, status, booking_order,
		customer_name, customer_email, flight_code, flight_status, hotel_code, hotel_status, car_code, car_status,
		amount, currency, payment_status, ends_at, created_at, updated_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		t.ID, key, fingerprint, string(t.Status), string(t.Order), t.Customer.Name, t.Customer.Email,
		t.Flight.Code, string(t.Flight.Status), t.Hotel.Code, string(t.Hotel.Status), t.Car.Code, string(t.Car.Status),
		t.Payment.Amount, t.Payment.Currency, string(t.Payment.Status),
		t.EndsAt.UnixMicro(), t.CreatedAt.UnixMilli(), t.UpdatedAt.UnixMilli())
}

// update needs no version check of its own: it runs in the saga's transaction, under the saga's.
func update(tx store.Tx, p Progress, at time.Time) error {
	flight, hotel, car := p.Legs[0], p.Legs[1], p.Legs[2]
	const parts = `UPDATE trips SET version = version + 1, attention = ?, flight_status = ?, flight_reference = ?,
		hotel_status = ?, hotel_reference = ?, car_status = ?, car_reference = ?, payment_status = ?, updated_at = ?`
	args := append(make([]any, 0, 14), p.Attention, string(flight.Status), flight.Reference,
		string(hotel.Status), hotel.Reference, string(car.Status), car.Reference, string(p.Payment), at.UnixMilli())
	if p.Status == Pending { // no trip returns to pending, so the status index can be left alone
		return tx.Write(p.TripID, parts+" WHERE id = ?", append(args, p.TripID)...)
	}
	var settledAt int64
	if p.Status.Settled() {
		settledAt = at.UnixMilli()
	}
	return tx.Write(p.TripID, parts+`, status = ?, reason = ?, refunded = ?,
		settled_at = CASE settled_at WHEN 0 THEN ? ELSE settled_at END WHERE id = ?`,
		append(args, string(p.Status), string(p.Reason), p.Refunded, settledAt, p.TripID)...)
}

// Uses reports whether any trip still depends on the supplier of that part.
func Uses(db store.Reader, part Part) (bool, error) {
	has := " AND " + string(part) + "_status <> ''"
	return store.Value[bool](db.QueryRow(`SELECT
		EXISTS (SELECT 1 FROM trips WHERE status IN ('pending', 'confirmed', 'aborting', 'cancelling')` + has + `) OR
		EXISTS (SELECT 1 FROM trips WHERE attention <> ''` + has + `)`))
}

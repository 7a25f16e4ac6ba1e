package duffel

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
)

type event struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	Data struct {
		Object struct {
			ID      string `json:"id"`
			OrderID string `json:"order_id"`
			OfferID string `json:"offer_id"`
		} `json:"object"`
	} `json:"data"`
}

// ReadEvent verifies a webhook. Events come twice and in any order, so one only names an order, which is then read.
// That also makes a replayed one harmless, however old it is.
func (s *Supplier) ReadEvent(ctx context.Context, header http.Header, body []byte) (booking.Callback, error) {
	if !slices.ContainsFunc(s.secrets, func(secret string) bool { return signedWith(secret, header.Get("X-Duffel-Signature"), body) }) {
		return booking.Callback{}, remote.ErrUnsigned
	}
	var e event
	if json.Unmarshal(body, &e) != nil || e.ID == "" || !trip.Storable(e.ID) {
		return booking.Callback{}, fmt.Errorf("%w: expected one of Duffel's events", remote.ErrBadCallback)
	}
	about := e.Data.Object
	orderID := cmp.Or(about.OrderID, about.ID)
	if e.Type == "order.creation_failed" {
		return booking.Callback{ID: e.ID, Code: about.OfferID, Answer: booking.Reject("the airline could not make the order")}, nil
	} else if !strings.HasPrefix(orderID, "ord_") { // a ping, or another product
		return booking.Callback{}, nil
	}
	found, err := s.find(ctx, booking.Call{VendorID: orderID})
	if err != nil || found == nil {
		return booking.Callback{}, remote.Harmless(cmp.Or(err, errors.New(lost.Problem))) // Duffel sends the event again
	}
	return booking.Callback{ID: e.ID, BookingID: found.Metadata.BookingID, Answer: found.answer()}, nil
}

func signedWith(secret, signature string, body []byte) bool {
	stamp, given, _ := strings.Cut(strings.TrimPrefix(signature, "t="), ",v1=")
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(stamp + "."))
	mac.Write(body)
	return hmac.Equal([]byte(given), []byte(hex.EncodeToString(mac.Sum(nil))))
}

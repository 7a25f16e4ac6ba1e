//go:build live

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// TestLiveVendors books and cancels a trip in the vendors' test modes. It is the only test that leaves this machine.
func TestLiveVendors(t *testing.T) {
	stripeKey, duffelKey, liteKey := testKey(t, "STRIPE_KEY", "sk_test_"), testKey(t, "DUFFEL_TOKEN", "duffel_test_"), testKey(t, "LITEAPI_KEY", "sand_")
	flags := []string{
		"--payment-url=stripe://" + stripeKey + "@api.stripe.com", "--supplier=flight=duffel://" + duffelKey + "@api.duffel.com",
		"--supplier=hotel=liteapi://" + liteKey + "@book.liteapi.travel",
	}
	out, code := run(t, append([]string{"suppliers", "check"}, flags...)...)
	require.Zero(t, code, out)

	day := func(ahead int) string { return time.Now().AddDate(0, 2, ahead).Format(time.DateOnly) }
	flights := search[struct {
		Offers []struct {
			ID    string
			Owner struct{ Name string }
		}
	}](t, "https://api.duffel.com/air/offer_requests",
		`{"data":{"slices":[{"origin":"LHR","destination":"JFK","departure_date":"`+day(0)+`"}],"passengers":[{"type":"adult"}]}}`,
		"Authorization", "Bearer "+duffelKey, "Duffel-Version", "v2")
	var flight string
	for _, offer := range flights.Offers {
		if offer.Owner.Name == "Duffel Airways" { // the one that is always up in test mode
			flight = offer.ID
		}
	}
	hotels := search[[]struct{ RoomTypes []struct{ OfferID string } }](t, "https://api.liteapi.travel/v3.0/hotels/rates",
		`{"cityName":"Rome","countryCode":"IT","limit":10,"occupancies":[{"adults":1}],"currency":"EUR","guestNationality":"GB","checkin":"`+day(1)+`","checkout":"`+day(2)+`"}`,
		"X-API-Key", liteKey)
	require.NotEmpty(t, flight)
	require.NotEmpty(t, hotels)

	u := newServer(t, testkit.Database(t, "sqlite"), append(flags, "--api-key=k", "--operator-key=k", "--retry-min=1s", "--retry-max=5s")...).start().as(t)
	u.key = "k"
	list := fmt.Sprintf(`{"kind":"flight","code":%q},{"kind":"hotel","code":%q}`, flight, hotels[0].RoomTypes[0].OfferID)
	booked := u.becomes(u.book(legs(list, withZoe, paidWith("pm_card_visa"))), trip.Confirmed, "")
	assert.NotEmpty(t, booked.Leg("flight").Documents)
	u.admin(202, booked, "cancel", `{"refund":45000}`)
	assert.EqualValues(t, 45000, u.becomes(booked, trip.Cancelled, trip.OperatorCancelled).Money.Refunded)
}

func testKey(t *testing.T, variable, prefix string) string {
	require.True(t, strings.HasPrefix(os.Getenv(variable), prefix), "%s must be a test key, which begins with %s", variable, prefix)
	return os.Getenv(variable)
}

func search[T any](t *testing.T, url, body string, headers ...string) T {
	request, err := http.NewRequestWithContext(t.Context(), "POST", url, strings.NewReader(body))
	require.NoError(t, err)
	for header := range slices.Chunk(append(headers, "Content-Type", "application/json"), 2) {
		request.Header.Set(header[0], header[1])
	}
	response, err := client.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Less(t, response.StatusCode, 300, url)
	var answer struct{ Data T }
	require.NoError(t, json.NewDecoder(response.Body).Decode(&answer))
	return answer.Data
}

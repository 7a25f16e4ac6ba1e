package e2e

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// offered is an operation as /docs fills it in.
type offered struct {
	OperationID string
	Parameters  []struct {
		Name, In string
		Required bool
		Schema   struct{ Examples []string }
	}
	RequestBody *struct {
		Content map[string]struct {
			Example  json.RawMessage
			Examples map[string]struct{ Value json.RawMessage }
		}
	}
}

func TestEveryExampleInTheReferenceSucceedsAsOffered(t *testing.T) {
	u := sandboxed(t, "--flight-secret="+secretOf("flight"))
	paths := decode[struct{ Paths map[string]map[string]offered }](t, u.expect(200, "GET", "/openapi.json", "").body).Paths
	trips := paths["/v1/trips"]["post"].RequestBody.Content["application/json"].Examples
	tripFor := func(operation string) view.Trip {
		switch operation {
		case "moveTripDeadline":
			return u.begin(string(trips["pending"].Value))
		case "resolveTrip", "eraseTrip":
			stuck := u.book(string(trips["stuck"].Value))
			if u.cancel(stuck); operation == "eraseTrip" {
				u.admin(202, u.flagged(stuck), "resolve", `{"leg":"hotel"}`)
				return u.becomes(stuck, trip.Cancelled, trip.CustomerCancelled)
			}
			return u.flagged(stuck)
		}
		return u.becomes(u.book(string(trips["a trip"].Value)), trip.Confirmed, "")
	}
	for path, operations := range paths {
		for method, op := range operations {
			if strings.Contains(path, "{owner}") || strings.HasPrefix(op.OperationID, "followTrip") || op.OperationID == "createTrip" {
				continue // these have nothing to offer but an id, and trips are booked above
			}
			target, query, body, headers := path, url.Values{}, "", []string{}
			if strings.Contains(path, "{id}") {
				target = strings.Replace(path, "{id}", tripFor(op.OperationID).ID, 1)
			}
			for _, p := range op.Parameters {
				switch examples := p.Schema.Examples; {
				case len(examples) == 0:
					require.True(t, !p.Required || p.Name == "id", "%s offers no %s", op.OperationID, p.Name)
				case p.In == "path":
					target = strings.Replace(target, "{"+p.Name+"}", examples[0], 1)
				case p.In == "query":
					query.Set(p.Name, examples[0])
				case p.Name != "Prefer": // which only waits
					headers = append(headers, p.Name, examples[0])
				}
			}
			if op.RequestBody != nil {
				body = string(op.RequestBody.Content["application/json"].Example)
				require.NotEmpty(t, body, "%s offers a body that Swagger UI makes up", op.OperationID)
			}
			if op.OperationID == "receiveCallback" {
				headers = signed("flight", "1", body, time.Now())
			}
			r, err := u.try(strings.ToUpper(method), target+"?"+query.Encode(), body, headers...)
			require.NoError(t, err)
			assert.Less(t, r.code, 300, "%s: %s", op.OperationID, r.body)
			u.expect(202, "POST", "/v1/admin/suppliers/flight/resume", "")
		}
	}
}

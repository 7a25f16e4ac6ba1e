package supplier

import (
	"context"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/ids"
	"github.com/tripsaga/tripsaga/internal/remote"
)

// maxReference keeps a reference small enough to index.
const maxReference = 1024

type putBody struct {
	TripID string `json:"tripId"`
	*Request
}

type answerBody struct {
	Status    verdict `json:"status"`
	Reference string  `json:"reference"`
	Reason    string  `json:"reason"`
	Fee       int64   `json:"fee"`
}

func (m *module[L]) ask(ctx context.Context, c call, tripID string, request *Request) answer {
	out := remote.Request{Method: string(c), Path: "/bookings/" + ids.For(tripID, name[L]())}
	if c == putCall {
		var err error
		if out.Body, err = json.Marshal(putBody{tripID, request}); err != nil {
			return answer{verdict: unknown, reason: err.Error()}
		}
	}
	return interpret(c, m.Client.Do(ctx, out))
}

// interpret reads a reply by the protocol in docs/suppliers.md. Whatever that does not name is an unknown outcome.
func interpret(c call, reply remote.Reply) answer {
	body := remote.Decode[answerBody](reply)
	a := answer{reference: body.Reference, reason: remote.Excerpt(body.Reason), retryAfter: reply.RetryAfter}
	ok := reply.Code == http.StatusOK && usableReference(body.Reference) && body.Fee >= 0
	switch {
	case reply.Withheld:
		a.verdict = withheld
	case ok && body.Status == cancelled:
		a.verdict, a.fee = cancelled, body.Fee
	case ok && c != deleteCall && (body.Status == booked || body.Status == rejected):
		a.verdict = body.Status
	case reply.Code == http.StatusAccepted || ok && body.Status == pending:
		a.verdict = pending
	case c == putCall && (reply.Code == http.StatusBadRequest || reply.Code == http.StatusUnprocessableEntity):
		a.verdict, a.reason = rejected, explain(reply, a.reason)
	case c != putCall && reply.Code == http.StatusNotFound:
		a.verdict, a.reason = notFound, "the supplier does not know this booking"
	case c == deleteCall && reply.Code == http.StatusConflict:
		a.verdict = refused
	default:
		a.verdict, a.reason = unknown, explain(reply, a.reason)
	}
	return a
}

// explain adds the supplier's reason to the problem. The rest of a body, and a refusal of the credentials, may echo them.
func explain(reply remote.Reply, reason string) string {
	if reason == "" || reply.Code == http.StatusUnauthorized || reply.Code == http.StatusForbidden {
		return reply.Problem()
	}
	return reply.Problem() + ": " + reason
}

func usableReference(reference string) bool {
	return len(reference) <= maxReference && !strings.ContainsRune(reference, 0)
}

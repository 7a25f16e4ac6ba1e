package payment

import (
	"context"
	"net/http"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/ids"
	"github.com/tripsaga/tripsaga/internal/remote"
)

type requestBody struct {
	TripID   string `json:"tripId,omitempty"`
	Amount   int64  `json:"amount"`
	Currency string `json:"currency,omitempty"`
	Token    string `json:"token,omitempty"`
}

type answerBody struct {
	Status Outcome `json:"status"`
}

// expected lists what a 200 may say to each call.
var expected = map[task][]Outcome{
	authorize: {authorized, declined},
	capture:   {captured, declined},
	void:      {voided},
	refund:    {refunded},
}

var refusals = []int{
	http.StatusBadRequest, http.StatusPaymentRequired, http.StatusNotFound, http.StatusConflict, http.StatusUnprocessableEntity,
}

func ask(ctx context.Context, client *remote.Client, tripID string, p payment) answer {
	out := remote.Request{Method: http.MethodPut, Path: "/payments/" + ids.For(tripID, "payment")}
	var err error
	switch p.Task {
	case authorize:
		out.Body, err = json.Marshal(requestBody{tripID, p.Amount, p.Currency, p.Token})
	case capture:
		out.Method, out.Path = http.MethodPost, out.Path+"/capture"
	case void:
		out.Method = http.MethodDelete
	case refund:
		out.Path += "/refunds/" + ids.For(tripID, "refund")
		out.Body, err = json.Marshal(requestBody{Amount: p.Refund})
	}
	if err != nil {
		return answer{outcome: unknown, problem: "the request cannot be encoded"}
	}
	return interpret(p.Task, client.Do(ctx, out))
}

// interpret reads a reply by the protocol in docs/suppliers.md. Whatever that does not name is an unknown outcome.
func interpret(tried task, reply remote.Reply) answer {
	status := remote.Decode[answerBody](reply).Status
	switch code := reply.Code; {
	case reply.Withheld:
		return answer{outcome: withheld}
	case code == http.StatusOK && slices.Contains(expected[tried], status):
		return answer{outcome: status}
	case tried == void && code == http.StatusNotFound:
		return answer{outcome: voided}
	case tried == authorize && (code == http.StatusBadRequest || code == http.StatusPaymentRequired || code == http.StatusUnprocessableEntity):
		return answer{outcome: declined}
	case tried == void && code == http.StatusConflict, (tried == capture || tried == refund) && slices.Contains(refusals, code):
		return answer{outcome: refused, problem: reply.Problem()}
	}
	return answer{outcome: unknown, problem: reply.Problem(), retryAfter: reply.RetryAfter}
}

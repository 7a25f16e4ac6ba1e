// Package notify tells the customer what becomes of a trip. Each channel has its own outbox rows and retries without end,
// so a dead receiver delays nothing else.
package notify

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

// The names that each channel's messages are stored under.
const (
	Webhook = "webhook"
	Mail    = "mail"
)

// WebhookConcurrency bounds the webhook calls in flight.
const WebhookConcurrency = 64

// RegisterWebhook posts every announcement to client, signed per Standard Webhooks.
func RegisterWebhook(engine *sagakit.Engine, client *remote.Client, signer *webhooks.Webhook) {
	sagakit.Call(engine, Webhook, func(ctx context.Context, d sagakit.Delivery, news view.Announced) ([]sagakit.Message, error) {
		if news.Type == view.CompletedNews {
			return nil, nil
		}
		body, err := json.Marshal(news)
		if err != nil {
			return nil, err
		}
		_, err = Post(ctx, client, signer, d.ID, body)
		return nil, err
	}, sagakit.Concurrency(WebhookConcurrency), sagakit.MaxAttempts(0), sagakit.PacedBy(client))
}

// Post sends one signed message, and returns the answer's status. Any but 2xx is an error.
func Post(ctx context.Context, client *remote.Client, signer *webhooks.Webhook, id string, body []byte) (int, error) {
	sign := func(header http.Header) error {
		now := time.Now()
		signature, err := signer.Sign(id, now, body)
		header.Set(webhooks.HeaderWebhookID, id)
		header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
		header.Set(webhooks.HeaderWebhookSignature, signature)
		return err
	}
	return remote.Call(ctx, client, remote.Request{Method: http.MethodPost, Body: body, Sign: sign, About: id}, func(reply remote.Reply) (int, error) {
		if reply.Code < 200 || reply.Code > 299 {
			return reply.Code, errors.New(reply.Problem())
		}
		return reply.Code, nil
	})
}

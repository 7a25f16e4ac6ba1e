// Package notify tells the customer what becomes of a trip. Each channel has its own outbox rows and retries without end,
// so a dead receiver delays nothing else.
package notify

import (
	"context"
	"encoding/base64"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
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

// Signers has one for each secret, so that a receiver can move from the old to the new at its own pace.
type Signers []*webhooks.Webhook

// NewSigners takes only secrets as strong as Standard Webhooks asks for.
func NewSigners(secrets []string) (signers Signers, err error) {
	for _, secret := range secrets {
		key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
		if err != nil || len(key) < 24 || len(key) > 64 {
			return nil, errors.New("expected whsec_ and a key of 24 to 64 bytes in base64, as from `openssl rand -base64 32`")
		}
		signer, err := webhooks.NewWebhookRaw(key)
		if err != nil {
			return nil, err
		}
		signers = append(signers, signer)
	}
	return signers, nil
}

// RegisterWebhook posts every announcement to client, per Standard Webhooks. A 410 pauses them all.
func RegisterWebhook(engine *sagakit.Engine, client *remote.Client, signers Signers, logger *slog.Logger) {
	sagakit.Call(engine, Webhook, func(ctx context.Context, d sagakit.Delivery, news view.Announced) ([]sagakit.Message, error) {
		if news.Type == view.CompletedNews {
			return nil, nil
		}
		body, err := json.Marshal(news)
		if err != nil {
			return nil, err
		}
		switch reply, err := Post(ctx, client, signers, d.ID, body); {
		case err == nil:
			return nil, nil
		case reply.Code == http.StatusGone:
			logger.Warn("the webhook's receiver says that it is gone; webhooks are kept until `tripapi suppliers resume webhook`, or the next start")
			return nil, errors.Join(err, engine.Pause(ctx, Webhook, true))
		default:
			return nil, sagakit.RetryAfter(max(reply.RetryAfter, restFor(engine.Now().Sub(news.Timestamp))), err)
		}
	}, sagakit.Concurrency(WebhookConcurrency), sagakit.MaxAttempts(0), sagakit.PacedBy(client))
}

// restFor has old news tried less and less often, so that a receiver which is dead for days is not called each minute.
func restFor(age time.Duration) time.Duration { return min(age/20, time.Hour) }

// Post sends one signed message. Any status but 2xx is an error.
func Post(ctx context.Context, client *remote.Client, signers Signers, id string, body []byte) (remote.Reply, error) {
	sign := func(header http.Header) error {
		now, signatures := time.Now(), make([]string, len(signers))
		for i, signer := range signers {
			var err error
			if signatures[i], err = signer.Sign(id, now, body); err != nil {
				return err
			}
		}
		header.Set(webhooks.HeaderWebhookID, id)
		header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
		header.Set(webhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
		return nil
	}
	return remote.Call(ctx, client, remote.Request{Method: http.MethodPost, Body: body, Sign: sign, About: id}, func(reply remote.Reply) (remote.Reply, error) {
		if reply.Code < 200 || reply.Code > 299 {
			return reply, errors.New(reply.Problem())
		}
		return reply, nil
	})
}

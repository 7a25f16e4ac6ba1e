package service

import (
	"context"
	"fmt"
	"time"

	"github.com/tripsaga/tripsaga/internal/notify"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	webhookTimeout = 30 * time.Second
	letterPatience = 30 * time.Second
)

func (s *Service) connectWebhook(ctx context.Context) error {
	if s.config.WebhookURL == "" {
		s.Engine.Retire(notify.Webhook)
		return nil
	}
	client, err := s.client(notify.Webhook, remote.Config{URL: s.config.WebhookURL, Timeout: webhookTimeout, Concurrency: notify.WebhookConcurrency})
	if err != nil {
		return fmt.Errorf("--webhook-url: %w", err)
	}
	signers, err := notify.NewSigners(given(s.config.WebhookSecret))
	if err != nil {
		return fmt.Errorf("--webhook-secret: %w", err)
	}
	s.Desk.Webhook = client
	notify.RegisterWebhook(s.Engine, client, signers, s.Logger)
	return s.Engine.Pause(ctx, notify.Webhook, false) // a 410 may have stopped it, and the URL may be a new one
}

func (s *Service) connectMail() (err error) {
	if s.config.SMTPURL == "" {
		s.Engine.Retire(notify.Mail)
		return nil
	}
	templates, err := notify.ReadTemplates(s.config.MailTemplates)
	if err != nil {
		return fmt.Errorf("--mail-templates: %w", err)
	}
	if s.Desk.Mailer, err = notify.NewMailer(s.config.SMTPURL, s.config.MailFrom, templates, s.tripForLetter); err != nil {
		return fmt.Errorf("--smtp-url or --mail-from: %w", err)
	}
	s.Desk.Mailer.Register(s.Engine)
	return nil
}

// tripForLetter gives a dropped leg a little time to name its fee, so that the letter about the change has its refund.
func (s *Service) tripForLetter(ctx context.Context, id string) (view.Trip, error) {
	patience, done := context.WithTimeout(ctx, letterPatience)
	defer done()
	return s.Trips.Await(ctx, patience.Done(), id, func(t *trip.Trip) bool {
		return t.Attention() != "" || !t.AnyLeg(func(leg *trip.Leg) bool { return t.Dropped(leg) && !leg.Clear() })
	})
}

// reportUnsent warns of notifications that an earlier run left for a channel which is now off.
func (s *Service) reportUnsent(ctx context.Context) error {
	return s.Engine.View(ctx, func(db store.Reader) error {
		for _, channel := range []struct{ name, flag, url string }{
			{notify.Webhook, "--webhook-url", s.config.WebhookURL}, {notify.Mail, "--smtp-url", s.config.SMTPURL},
		} {
			due, err := sagakit.NextDue(db, channel.name)
			if err != nil {
				return err
			}
			if channel.url == "" && !due.IsZero() {
				s.Logger.Warn("notifications are waiting, and are kept until " + channel.flag + " is set again")
			}
		}
		return nil
	})
}

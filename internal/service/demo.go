package service

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/trip"
)

const demoEvery = 400 * time.Millisecond

// demoTroubles is how many trips in a hundred get each of the sandbox's failure codes.
var demoTroubles = []struct {
	code  string
	share int
}{{"NOCANCEL", 1}, {"FULL", 8}, {"SLOW", 12}, {"FLAKY", 8}, {"SILENT", 3}, {"LATE", 2}}

// RunDemo serves on a throwaway database and books a steady mix of good and bad trips on the sandbox.
func RunDemo(ctx context.Context, addr string, out io.Writer, logger *slog.Logger) error {
	dir, err := os.MkdirTemp("", "tripapi-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	config := Defaults()
	config.Addr, config.DB = addr, filepath.Join(dir, "demo.db")
	config.BookingTimeout, config.AttentionAfter, config.RetryMax = 10*time.Second, time.Minute, 2*time.Second
	config.RecheckFor, config.Retention = 10*time.Second, Retention(time.Hour)
	return runWith(ctx, config, out, logger, (*Service).keepHouse, (*Service).playDemo)
}

func (s *Service) playDemo(ctx context.Context) {
	played := 0
	every(ctx, demoEvery, func() {
		// The first trip is always a stuck one, so there is something to fix.
		if err := s.playTrip(ctx, played, min(played, 1)*rand.N(100)); err != nil && ctx.Err() == nil {
			s.Logger.Warn("the demo could not book a trip", "error", err)
		}
		played++
	})
}

func (s *Service) playTrip(ctx context.Context, n, roll int) error {
	request := api.NewTrip{
		FlightCode: fmt.Sprintf("AZ%d", 600+rand.N(8)), HotelCode: "ROMA-DBL",
		Customer: trip.Customer{Email: fmt.Sprintf("guest%d@example.com", n)},
		Payment:  &api.NewPayment{Amount: 100 * (200 + rand.Int64N(900)), Currency: "EUR", Token: "demo"},
	}
	cancel, wait := rand.N(20) == 0, demoEvery/2
	if roll == 0 { // it gets stuck only if it is cancelled once it is booked
		cancel, wait = true, time.Minute
	}
	for _, trouble := range demoTroubles {
		if roll -= trouble.share; roll < 0 {
			request.HotelCode = trouble.code + "-" + request.HotelCode
			break
		}
	}
	if n%3 == 1 {
		request.CarCode = "FCO-COMPACT"
	}
	if n%25 == 24 {
		request.Payment.Token = "declined"
	}
	create, with, err := request.Commands()
	if err != nil {
		return err
	}
	patience, done := context.WithTimeout(ctx, wait)
	defer done()
	if _, err := s.Trips.Open(ctx, patience.Done(), create, with...); err != nil || !cancel {
		return err
	}
	return s.Facade.Execute(ctx, create.TripID, trip.RequestCancel{TripID: create.TripID})
}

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

// demoTroubles is how many trips in a hundred get each of the sandbox's codes for their hotel.
var demoTroubles = []struct {
	code  string
	share int
}{{"NOCANCEL", 1}, {"FULL", 8}, {"SLOW", 12}, {"FLAKY", 8}, {"SILENT", 3}, {"LATE", 2}, {"HOLD", 20}, {"LAPSE", 2}, {"FEE2500", 10}}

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
	return runWith(ctx, config, out, logger, (*Service).keepHouse, (*Service).hearSandbox, (*Service).playDemo)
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
	cancel, wait := rand.N(20) == 0, demoEvery/2
	if roll == 0 { // it gets stuck only if it is cancelled once it is booked
		cancel, wait = true, time.Minute
	}
	request := demoTrip(n, roll)
	create, err := request.Command()
	if err != nil {
		return err
	}
	patience, done := context.WithTimeout(ctx, wait)
	defer done()
	booked, err := s.Facade.Book(ctx, patience.Done(), create)
	switch {
	case err != nil:
		return err
	case cancel:
		return s.Facade.Execute(ctx, booked.ID, trip.RequestCancel{TripID: booked.ID})
	case booked.Status == trip.Confirmed && n%15 == 7:
		goodwill := trip.ChangePlan{Refund: new(int64(2000)), Key: []byte("demo")}
		return s.Facade.Execute(ctx, booked.ID, trip.Amend{Action: trip.Action{TripID: booked.ID, Remark: "for the noisy room"}, Plan: goodwill})
	}
	return nil
}

func demoTrip(n, roll int) api.NewTrip {
	hotel := "ROMA-DBL"
	for _, trouble := range demoTroubles {
		if roll -= trouble.share; roll < 0 {
			hotel = trouble.code + "-" + hotel
			break
		}
	}
	legs := []api.NewLeg{
		{Kind: "hotel", Code: hotel, Title: "A double room in Rome"},
		{Kind: "flight", Code: fmt.Sprintf("AZ%d", 600+rand.N(8)), Title: "London to Rome"},
		{Kind: "flight", Code: fmt.Sprintf("AZ%d", 700+rand.N(8)), Title: "Rome to London"},
		{Kind: "extra", Code: "FCO-VAN", Title: "Airport transfer"},
		{Kind: "car", Code: "FCO-COMPACT", Title: "A small car"},
	}
	request := api.NewTrip{
		Reference: fmt.Sprintf("ORD-%d", 1000+n), Legs: legs[:1+(n+1)%len(legs)],
		Customer: trip.Contact{Email: fmt.Sprintf("guest%d@example.com", n)}, Payment: &api.NewPayment{Currency: "EUR", Token: "demo"},
	}
	for i := range request.Legs {
		leg := &request.Legs[i]
		leg.Price, leg.CancellationFees = new(100*(60+rand.Int64N(400))), []trip.FeeStep{}
		request.Payment.Amount += *leg.Price
	}
	switch n % 25 {
	case 12:
		request.Payment.Token = "3ds"
	case 24:
		request.Payment.Token = "declined"
	}
	return request
}

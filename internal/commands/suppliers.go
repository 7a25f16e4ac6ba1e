package commands

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// legField returns what a request calls a field of its leg at that place.
type legField func(place int, name string) string

// checkSuppliers refuses, before anything is charged, a plan that needs a missing supplier or that one would refuse.
func (f *Facade) checkSuppliers(plan trip.ChangePlan, field legField) error {
	for i, leg := range plan.Add {
		if !f.Bookings.Has(leg.Supplier) {
			return trip.InvalidError{Field: field(i, "supplier"), Cause: fmt.Sprintf("this service has no %s supplier", leg.Supplier)}
		}
		err := f.Bookings.CheckRequest(leg.Supplier, booking.Request{Kind: leg.Kind, Code: leg.Code, Party: plan.Party, Details: leg.Details})
		if bad, ok := errors.AsType[trip.InvalidError](err); ok && !isAboutParty(bad.Field) {
			return trip.InvalidError{Field: field(i, bad.Field), Cause: bad.Cause}
		} else if err != nil {
			return err
		}
	}
	switch {
	case !plan.MovesMoney():
		return nil
	case !f.Payments.Connected():
		return trip.InvalidError{Field: "payment", Cause: "this service has no payment supplier"}
	}
	return f.Payments.CheckAmount(plan.Payment)
}

func isAboutParty(field string) bool {
	return strings.HasPrefix(field, "customer") || strings.HasPrefix(field, "travellers")
}

func (f *Facade) usesSandbox(plan trip.ChangePlan) bool {
	inSandbox := func(leg trip.LegPlan) bool { return slices.Contains(f.Sandboxed, leg.Supplier) }
	return slices.ContainsFunc(plan.Add, inSandbox) || plan.Payment.Amount > 0 && slices.Contains(f.Sandboxed, trip.Payments)
}

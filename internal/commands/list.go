package commands

import (
	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// list is every command, with its one handler.
func (f *Facade) list() []route {
	return []route{
		// From the customer:
		handle[trip.Create](f.create),
		handle[trip.RequestCancel](f.requestCancel),
		handle[trip.RequestChange](f.requestChange),

		// From an operator:
		handle[trip.CallOff](f.callOff),
		handle[trip.Amend](f.amend),
		handle[trip.Retry](f.retry),
		handle[trip.Resolve](f.resolve),
		handle[trip.MoveDeadline](f.moveDeadline),
		handle[trip.Annotate](f.annotate),
		handle[trip.Erase](f.erase),

		// From the saga, about the trip:
		handle[trip.Update](f.Trips.Update),
		handle[trip.Confirm](f.Trips.Confirm),
		handle[trip.Abort](f.Trips.Abort),
		handle[trip.Cancel](f.Trips.Cancel),
		handle[trip.Complete](f.Trips.Complete),
		handle[trip.Flag](f.Trips.Flag),
		handle[trip.AnnounceChange](f.Trips.AnnounceChange),
		handle[trip.AnnounceDisruption](f.Trips.AnnounceDisruption),

		// About one leg. These are BookFlight, CancelHotel and so on:
		handle[booking.Book](f.Bookings.Book),
		handle[booking.Confirm](f.Bookings.Confirm),
		handle[booking.Cancel](f.Bookings.Cancel),
		handle[booking.Withdraw](f.Bookings.Withdraw),
		handle[booking.Watch](f.Bookings.Watch),
		handle[booking.Check](f.Bookings.Check),
		handle[booking.Retry](f.Bookings.Retry),
		handle[booking.Resolve](f.Bookings.Resolve),
		handle[booking.Erase](f.Bookings.Erase),

		// About money:
		handle[payment.Authorize](f.Payments.Authorize),
		handle[payment.KeepToken](f.Payments.KeepToken),
		handle[payment.Capture](f.Payments.Capture),
		handle[payment.Void](f.Payments.Void),
		handle[payment.Refund](f.Payments.Refund),
		handle[payment.Suspend](f.Payments.Suspend),
		handle[payment.Distrust](f.Payments.Distrust),
		handle[payment.Retry](f.Payments.Retry),
		handle[payment.Resolve](f.Payments.Resolve),
	}
}

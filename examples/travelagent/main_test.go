package main

func Example() {
	main()
	// Output:
	// == Choreography
	// trip-1
	//   agent     event   TripRequested
	//   airline   event   AirlineBooked
	//   hotel     event   HotelBooked
	//   car       event   CarBooked
	//   agent     event   TripConfirmed
	// trip-2
	//   agent     event   TripRequested
	//   airline   event   AirlineBooked
	//   hotel     event   HotelRefused: sold out in Venice
	//   airline   event   AirlineCancelled
	//   agent     event   TripFailed
	// trip-3
	//   agent     event   TripRequested
	//   airline   event   AirlineBooked
	//   hotel     event   HotelBooked
	//   car       event   CarRefused: sold out in Zermatt
	//   hotel     event   HotelCancelled
	//   airline   event   AirlineCancelled
	//   agent     event   TripFailed
	// trip-4
	//   agent     event   TripRequested
	//   airline   event   AirlineRefused: sold out in Nuuk
	//   agent     event   TripFailed
	// rows
	//   agent     trips: id=trip-1 city=Lisbon status=confirmed
	//   agent     trips: id=trip-2 city=Venice status=failed
	//   agent     trips: id=trip-3 city=Zermatt status=failed
	//   agent     trips: id=trip-4 city=Nuuk status=failed
	//   airline   bookings: trip=trip-1 status=booked
	//   airline   bookings: trip=trip-2 status=cancelled
	//   airline   bookings: trip=trip-3 status=cancelled
	//   airline   bookings: trip=trip-4 status=refused
	//   hotel     bookings: trip=trip-1 status=booked
	//   hotel     bookings: trip=trip-2 status=refused
	//   hotel     bookings: trip=trip-3 status=cancelled
	//   car       bookings: trip=trip-1 status=booked
	//   car       bookings: trip=trip-3 status=refused
	//
	// == Orchestration
	// trip-1
	//   agent     event   TripRequested
	//   agent     event   itinerary.start
	//   agent     command BookAirline
	//   airline   event   AirlineBooked
	//   agent     command BookHotel
	//   hotel     event   HotelBooked
	//   agent     command BookCar
	//   car       event   CarBooked
	//   agent     event   itinerary.ended
	//   agent     event   TripConfirmed
	// trip-2
	//   agent     event   TripRequested
	//   agent     event   itinerary.start
	//   agent     command BookAirline
	//   airline   event   AirlineBooked
	//   agent     command BookHotel
	//   hotel     event   HotelRefused: sold out in Venice
	//   agent     command CancelAirline
	//   airline   event   AirlineCancelled
	//   agent     event   itinerary.ended: sold out in Venice
	//   agent     event   TripFailed
	// trip-3
	//   agent     event   TripRequested
	//   agent     event   itinerary.start
	//   agent     command BookAirline
	//   airline   event   AirlineBooked
	//   agent     command BookHotel
	//   hotel     event   HotelBooked
	//   agent     command BookCar
	//   car       event   CarRefused: sold out in Zermatt
	//   agent     command CancelHotel
	//   hotel     event   HotelCancelled
	//   agent     command CancelAirline
	//   airline   event   AirlineCancelled
	//   agent     event   itinerary.ended: sold out in Zermatt
	//   agent     event   TripFailed
	// trip-4
	//   agent     event   TripRequested
	//   agent     event   itinerary.start
	//   agent     command BookAirline
	//   airline   event   AirlineRefused: sold out in Nuuk
	//   agent     event   itinerary.ended: sold out in Nuuk
	//   agent     event   TripFailed
	// rows
	//   agent     trips: id=trip-1 city=Lisbon status=confirmed
	//   agent     trips: id=trip-2 city=Venice status=failed
	//   agent     trips: id=trip-3 city=Zermatt status=failed
	//   agent     trips: id=trip-4 city=Nuuk status=failed
	//   airline   bookings: trip=trip-1 status=booked
	//   airline   bookings: trip=trip-2 status=cancelled
	//   airline   bookings: trip=trip-3 status=cancelled
	//   airline   bookings: trip=trip-4 status=refused
	//   hotel     bookings: trip=trip-1 status=booked
	//   hotel     bookings: trip=trip-2 status=refused
	//   hotel     bookings: trip=trip-3 status=cancelled
	//   car       bookings: trip=trip-1 status=booked
	//   car       bookings: trip=trip-3 status=refused
}

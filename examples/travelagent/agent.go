package main

import "github.com/tripsaga/tripsaga/sagakit"

func requestTrip(tx *sagakit.Tx, trip Trip) error {
	return setTrip(tx, trip, "pending", TripRequested{trip})
}
func confirmTrip(tx *sagakit.Tx, trip Trip) error {
	return setTrip(tx, trip, "confirmed", TripConfirmed{trip})
}
func failTrip(tx *sagakit.Tx, trip Trip) error { return setTrip(tx, trip, "failed", TripFailed{trip}) }

func setTrip(tx *sagakit.Tx, trip Trip, status string, event sagakit.Message) error {
	_, err := tx.Exec("INSERT INTO trips VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET status = excluded.status", trip.ID, trip.City, status)
	if err != nil {
		return err
	}
	return tx.Publish(event)
}

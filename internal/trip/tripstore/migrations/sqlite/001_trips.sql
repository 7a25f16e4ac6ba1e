-- +goose Up
CREATE TABLE trips (
    seq              INTEGER PRIMARY KEY,
    id               TEXT    NOT NULL UNIQUE,
    idempotency_key  BLOB,
    fingerprint      BLOB,
    version          INTEGER NOT NULL DEFAULT 1,
    status           TEXT    NOT NULL,
    reason           TEXT    NOT NULL DEFAULT '',
    attention        TEXT    NOT NULL DEFAULT '',
    booking_order    TEXT    NOT NULL,
    customer_name    TEXT    NOT NULL,
    customer_email   TEXT    NOT NULL,
    flight_code      TEXT    NOT NULL,
    flight_status    TEXT    NOT NULL,
    flight_reference TEXT    NOT NULL DEFAULT '',
    hotel_code       TEXT    NOT NULL,
    hotel_status     TEXT    NOT NULL,
    hotel_reference  TEXT    NOT NULL DEFAULT '',
    car_code         TEXT    NOT NULL,
    car_status       TEXT    NOT NULL,
    car_reference    TEXT    NOT NULL DEFAULT '',
    amount           INTEGER NOT NULL,
    currency         TEXT    NOT NULL,
    payment_status   TEXT    NOT NULL,
    refunded         INTEGER NOT NULL DEFAULT 0,
    ends_at          INTEGER NOT NULL,
    created_at       INTEGER NOT NULL,
    updated_at       INTEGER NOT NULL,
    settled_at       INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX trips_key ON trips (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX trips_status ON trips (status);
CREATE INDEX trips_flight_code ON trips (flight_code);
CREATE INDEX trips_hotel_code ON trips (hotel_code);
CREATE INDEX trips_attention ON trips (seq) WHERE attention <> '';
CREATE INDEX trips_car_code ON trips (car_code) WHERE car_code <> '';
CREATE INDEX trips_email ON trips (lower(customer_email)) WHERE customer_email <> '';
CREATE INDEX trips_flight_reference ON trips (flight_reference) WHERE flight_reference <> '';
CREATE INDEX trips_hotel_reference ON trips (hotel_reference) WHERE hotel_reference <> '';
CREATE INDEX trips_car_reference ON trips (car_reference) WHERE car_reference <> '';

-- +goose Up
DROP INDEX trips_key;
DROP INDEX trips_status;
DROP INDEX trips_flight_code;
DROP INDEX trips_hotel_code;
DROP INDEX trips_attention;
DROP INDEX trips_car_code;
DROP INDEX trips_email;
DROP INDEX trips_flight_reference;
DROP INDEX trips_hotel_reference;
DROP INDEX trips_car_reference;
ALTER TABLE trips RENAME TO trips_format1;

CREATE TABLE trips (
    seq             INTEGER PRIMARY KEY,
    id              TEXT    NOT NULL UNIQUE,
    idempotency_key BLOB,
    fingerprint     BLOB,
    status          TEXT    NOT NULL,
    attention       TEXT    NOT NULL DEFAULT '',
    reference       TEXT    NOT NULL,
    email           TEXT    NOT NULL,
    created_at      INTEGER NOT NULL,
    settled_at      INTEGER NOT NULL DEFAULT 0,
    papers          TEXT    NOT NULL
) STRICT;
CREATE UNIQUE INDEX trips_key ON trips (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX trips_status ON trips (status);
CREATE INDEX trips_attention ON trips (seq) WHERE attention <> '';
CREATE INDEX trips_reference ON trips (reference) WHERE reference <> '';
CREATE INDEX trips_email ON trips (email) WHERE email <> '';
CREATE INDEX trips_created ON trips (created_at);

CREATE TABLE trips_terms (
    term TEXT    NOT NULL,
    seq  INTEGER NOT NULL,
    PRIMARY KEY (term, seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE trips_ledger (
    seq                INTEGER PRIMARY KEY,
    at                 INTEGER NOT NULL,
    trip_id            TEXT    NOT NULL,
    reference          TEXT    NOT NULL,
    type               TEXT    NOT NULL,
    amount             INTEGER NOT NULL,
    currency           TEXT    NOT NULL,
    suffix             TEXT    NOT NULL,
    leg                TEXT    NOT NULL,
    provider_reference TEXT    NOT NULL
) STRICT;
CREATE INDEX trips_ledger_at ON trips_ledger (at);

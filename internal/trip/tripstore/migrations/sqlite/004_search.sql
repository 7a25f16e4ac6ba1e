-- +goose Up
DROP INDEX trips_reference;
DROP INDEX trips_email;
ALTER TABLE trips RENAME COLUMN email TO names;

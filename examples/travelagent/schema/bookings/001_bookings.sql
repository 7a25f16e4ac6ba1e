-- +goose Up
CREATE TABLE bookings (trip TEXT PRIMARY KEY, status TEXT NOT NULL);

-- +goose Up
CREATE TABLE trips (id TEXT PRIMARY KEY, city TEXT NOT NULL, status TEXT NOT NULL);

-- +goose Up
CREATE TABLE payments (id TEXT PRIMARY KEY, invoice TEXT NOT NULL, amount INTEGER NOT NULL, status TEXT NOT NULL);
